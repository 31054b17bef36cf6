import pytest

from site_packages import Site


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    return folder / "mlir-ls"


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)
