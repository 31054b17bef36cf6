"""The transform dialect."""

from ...api import accept_unknown_ops

accept_unknown_ops("transform", in_custom_form=True)
