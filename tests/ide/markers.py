"""Helpers for fixtures that show a feature's answer in the text itself."""

from support import document


def text_of(lines, where):
    (first, start), (last, end) = where
    text = "\n".join(lines[first : last + 1])
    return text[start : len(text) - len(lines[last]) + end]


def edited(lines, edits):
    """The text after edits, each within a line."""
    lines = list(lines)
    for (start, end), text in sorted(edits, reverse=True):
        lines[start.line] = lines[start.line][: start.column] + text + lines[end.line][end.column :]
    return "\n".join(lines)


def whole(text):
    """The document, and the bounds of all its lines."""
    return document(text), 0, text.count("\n") + 1
