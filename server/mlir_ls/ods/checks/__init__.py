"""What `mlir-tblgen`'s generators reject in a definition, in their words. Like them, each check stops at a fault."""

from __future__ import annotations

from ...ir.base import Undecided
from ..extraction.records import Record
from .attrs_and_types import check_attr_or_type
from .mistakes import Mistake
from .ops import check_op


def mistake_in(record: Record) -> Mistake | None:
    """None also where a part of it is missing or broken, which has been reported already."""
    try:
        if not record.is_opaque and record.is_a("Op"):
            check_op(record)
        elif not record.is_opaque and record.is_a("AttrOrTypeDef"):
            check_attr_or_type(record)
    except Mistake as mistake:
        return None if record.is_opaque else mistake.with_traceback(None)
    except (Undecided, AttributeError, TypeError, RecursionError):  # A field that could not be evaluated is None.
        pass
    return None
