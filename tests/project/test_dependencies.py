import pytest

from projects import found_in, installed_includes, opened, toy, write

NEGATE = "%0 = toy.negate %i : i32"
FIXTURE = 'include "mlir/IR/OpBase.td"\ndef T : Dialect { let name = "test"; }\ndef A : Op<T, "or">;'


def is_refused(project):
    return "must be floating-point" in "".join(found_in(project, NEGATE))


@pytest.fixture(autouse=True)
def no_environment(monkeypatch):
    for name in ("VIRTUAL_ENV", "CONDA_PREFIX"):
        monkeypatch.delenv(name, raising=False)


def test_a_folder_in_the_settings(tmp_path):
    toy(tmp_path / "toy")
    assert is_refused(opened(write(tmp_path / "w", {"mlir-ls.toml": "dialects = ['../toy']"})))


def test_what_cmake_has_fetched(tmp_path):
    toy(tmp_path / "build/_deps/toy-src")
    assert is_refused(opened(write(tmp_path, {"build/CMakeCache.txt": "", ".gitignore": "build"})))


def test_what_bazel_has_fetched(tmp_path):
    toy(tmp_path / "cache/external/toy+")
    (tmp_path / "cache/execroot/_main/bazel-out").mkdir(parents=True)
    (write(tmp_path / "w", {"MODULE.bazel": ""}) / "bazel-out").symlink_to(tmp_path / "cache/execroot/_main/bazel-out")
    assert is_refused(opened(tmp_path / "w"))


def test_a_package_in_the_active_environment(tmp_path, monkeypatch):
    site = tmp_path / "env/lib/python3.12/site-packages"
    files = [file.relative_to(site).as_posix() for file in toy(site / "toy").rglob("*.td")]
    write(site, {"toy-1.dist-info/RECORD": "".join(f"{name},,\n" for name in files), "toy/__init__.py": "1 / 0"})
    assert not is_refused(opened(write(tmp_path / "w", {"a.mlir": ""})))
    monkeypatch.setenv("VIRTUAL_ENV", str(tmp_path / "env"))
    project = opened(tmp_path / "w")
    assert is_refused(project) and project.definitions.origins == {"toy": "a Python package"}


def test_a_project_includes_a_dependencys_files_and_adds_to_its_dialect(tmp_path):
    toy(tmp_path / "toy")
    own = 'include "toy/IR/ToyBase.td"\ndef More : Toy_Op<"more"> { let assemblyFormat = "attr-dict"; }'
    project = opened(write(tmp_path / "w", {"mlir-ls.toml": "dialects = ['../toy']", "More.td": own}))
    assert is_refused(project) and found_in(project, "toy.more") == [] and project.definitions.faults == []


def test_a_tests_input_claims_no_dialect(tmp_path):
    project = opened(write(tmp_path, {"tests/gen/fixture.td": FIXTURE}))
    assert [each[:4] for each in found_in(project, '"test.op"() : () -> ()')] == ["hint"]


def test_a_dialect_that_is_built_for_the_tests_counts(tmp_path):
    files = {"test/lib/TestOps.td": FIXTURE, "test/lib/CMakeLists.txt": "add_mlir_dialect(TestOps test)"}
    assert opened(write(tmp_path, files)).context.op("test.or")


@pytest.mark.parametrize(("cpp", "errors"), [("LLVM::LLVMPointerType::attachInterface<Model>(c);", 0), ("int x;", 1)])
def test_cpp_may_attach_an_interface(tmp_path, cpp, errors):
    project = opened(toy(tmp_path, **{"lib/Register.cpp": cpp}))
    assert len(found_in(project, "", "%m: memref<?x!llvm.ptr>")) == errors
    assert len(found_in(project, "", "%m: memref<?xtensor<f32>>")) == 1


@pytest.mark.parametrize(
    ("op", "severity"),
    [("toy.launch %f : f32", "warning"), ("toy.negaet %f : f32", "error"), ("transform.my.tile %f", "warning")],
)
def test_an_op_that_cpp_may_define_is_a_warning(tmp_path, op, severity):
    installed_includes()
    assert [each.partition(":")[0] for each in found_in(opened(toy(tmp_path)), op)] == [severity]
