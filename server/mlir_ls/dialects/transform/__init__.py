"""Scripts that transform other IR, with the ops that upstream's extensions add to them."""

from ...api import accept_unknown_ops, define_op
from . import attributes, control_flow, extensions, handles, matchers, patterns, sequences, structured, tuning

__all__ = [
    "attributes",
    "control_flow",
    "extensions",
    "handles",
    "matchers",
    "patterns",
    "sequences",
    "structured",
    "tuning",
]

accept_unknown_ops("transform", in_custom_form=True)
# Its record names a default dialect, but it lacks the interface through which the compiler would ask.
define_op("transform.foreach", default_dialect="")
