"""Drives the server as an editor would: break the example, look around in it, and mend it."""

from __future__ import annotations

import textwrap
from pathlib import Path

from lsp_client import Document, Json, Place, Session

EXAMPLE = Path(__file__).parents[1] / "examples/matmul.mlir"
LINES = EXAMPLE.read_text("utf-8").split("\n")


def find(before: str) -> Place:
    """The place just after this text."""
    line = next(number for number, text in enumerate(LINES) if before in text)
    return line, LINES[line].index(before) + len(before)


def show(step: str, *results: str) -> None:
    print(f"\n{step}\n{textwrap.indent(chr(10).join(results or ['no errors']), '    ')}")


def described(errors: list[Json]) -> list[str]:
    return [f"line {error['range']['start']['line'] + 1}: {error['message']}" for error in errors]


def definition(document: Document, place: Place) -> list[str]:
    start = document.ask("definition", place)[0]["range"]["start"]
    return [f"{start['line'] + 1:3} {LINES[start['line']]}", f"    {' ' * start['character']}^"]


def main() -> None:
    line, column = find("%partial, %product")
    with Session() as session:
        document = Document(session, EXAMPLE.resolve().as_uri(), "\n".join(LINES))
        show("Open examples/matmul.mlir", *described(document.errors()))
        show(
            f"Type 's' after %product on line {line + 1}",
            *described(document.edit((line, column), (line, column), "s")),
        )
        show("Still broken, hover on affine.load", document.ask("hover", find("%x = affine.l"))["contents"]["value"])
        show("Go to the definition of %partial", *definition(document, find("arith.addf %p")))
        show("Go to the definition of the map's 'size'", *definition(document, find("32, s")))
        show("Delete the 's'", *described(document.edit((line, column), (line, column + 1), "")))


if __name__ == "__main__":
    main()
