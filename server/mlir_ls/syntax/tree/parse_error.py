"""What ends the reading of one op, which is then read again tolerantly."""

from __future__ import annotations

from ...base.diagnostics import Code
from ...ods.model.definitions import AttrOrTypeDefinition, OpDefinition
from .complaints import Complaint, complaint
from .spans import Span

TOO_DEEP = "this is nested too deeply"


class ParseError(Exception):
    def __init__(
        self, message: str | Complaint, span: Span, code: Code = Code.SYNTAX, note: tuple[Span, str] | None = None
    ) -> None:
        self.complaint = complaint(message)
        self.span = span
        self.code = code
        self.note = note
        self.misspelt: str | None = None
        self.definition: OpDefinition | AttrOrTypeDefinition | None = None
        """The innermost one whose syntax was being followed."""

    @property
    def message(self) -> str:
        return str(self.complaint)
