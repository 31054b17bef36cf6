"""The shape dialect."""

from ..api import accept_unknown_ops

accept_unknown_ops("shape")
