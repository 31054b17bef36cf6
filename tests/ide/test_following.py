import pytest

from mlir_ls.ide.logs.features import follower_of
from mlir_ls.ide.presentation.hover import hover
from pass_logs import log_of, position_of
from support import document


@pytest.mark.parametrize(
    ("op", "origin"),
    [
        ("arith.muli", "First appears after **`lower-affine`**"),
        ("cf.cond_br", "First appears after **`convert-scf-to-cf`**"),
        ("vector.print", "Already in the first dump of its IR, after `canonicalize`"),
    ],
)
def test_hover_names_the_pass_that_made_the_op(op, origin):
    opened = document(log_of())
    assert hover(opened, position_of(opened, op, 1, which=-1)).markdown.startswith(origin)


def step(flags, text, which, way):
    opened = document(log_of(*flags))
    follower = follower_of(opened.log)
    found = getattr(follower, way)(follower.spot_at(position_of(opened, text, which=which).line))
    if isinstance(found, str):
        return found
    dump = opened.log.dumps[found.spot.dump]
    return dump.banner.flag, opened.lines[dump.line + found.spot.line].strip(), found.remark


def test_a_step_passes_over_the_dumps_that_leave_the_function_alone():
    assert step([], "vector.print", 0, "after")[0] == "lower-affine"
    assert step([], "arith.muli", -1, "before")[::2] == ("lower-affine", "")
    assert step([], "cf.cond_br", -1, "after") == "No later pass changes this op's function."


def test_locations_tell_what_replaced_an_op():
    _, line, remark = step(["--mlir-print-debuginfo"], "affine.apply", 0, "after")
    assert "arith.muli" in line and "same location" in remark
    assert "unsure" in step([], "affine.apply", 0, "after")[2]
