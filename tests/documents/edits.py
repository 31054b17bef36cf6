"""Random edits, and all that an editor could observe of a document."""

import re

from mlir_ls.base.positions import Position, Range
from mlir_ls.ide.diagnostics.reports import diagnostics
from mlir_ls.ide.navigation.outline import outline

SNIPPETS = [
    *'{}()<>[]",:=\n%^#@x1 ',
    "// ",
    "\n// -----\n",
    "{\n",
    "\n}",
    "^bb9:\n",
    "demo.op %a {\n",
    "  ",
    "return\n",
]


def random_edit(rng, lines):
    """A range and its new text."""
    line = rng.randrange(len(lines))
    text, roll = lines[line], rng.random()
    words = list(re.finditer(r"[%^#@!]?[\w.]+", text))
    if roll < 0.3 and words:
        word = rng.choice(words)
        alike = [each for each in re.findall(r"[%^#@!]?[\w.]+", "\n".join(lines)) if each[0] == word[0][0]]
        return Range(Position(line, word.start()), Position(line, word.end())), rng.choice(alike)
    if roll < 0.5:
        last = min(line + rng.choice([0, 1, 1, 1, 2, 6]), len(lines) - 1)
        source = rng.randrange(len(lines))
        pasted = "".join(each + "\n" for each in lines[source : source + rng.choice([0, 0, 1, 1, 4])])
        return Range(Position(line, 0), Position(last, 0)), pasted
    start = rng.choice([0, len(text), rng.randint(0, len(text)), rng.randint(0, len(text))])
    end = min(start + rng.choice([0, 0, 1, 3, 99]), len(text))
    return Range(Position(line, start), Position(line, end)), rng.choice(["", "", "", *SNIPPETS])


def apply(document, where, text):
    """Make the edit, and give the one that undoes it."""
    start, end = where
    old = "\n".join(document.lines[start.line : end.line + 1])
    old = old[start.column : len(old) - len(document.lines[end.line]) + end.column]
    document.edit(where, text)
    *above, last = text.split("\n")
    return Range(start, Position(start.line + len(above), len(last) + (0 if above else start.column))), old


def observed(document):
    nodes = [
        (part.span, node.position, node.names, node.block.label, node.block.region.depth)
        for part in document.fragments
        for node in part.sema.root.walk()
    ]
    return {
        "diagnostics": diagnostics(document, honours_expectations=False),
        "outline": outline(document),
        "nodes": nodes,
    }


def check_edits(rng, document, count, reopen, first_lines=None):
    undos = []
    for _ in range(count):
        before = "\n".join(document.lines)
        is_undo = undos and rng.random() < 0.5
        edit = undos.pop() if is_undo else random_edit(rng, document.lines[:first_lines])
        undo = apply(document, *edit)
        undos += [] if is_undo else [undo]
        ours, fresh = observed(document), observed(reopen("\n".join(document.lines)))
        for key in ours:
            differences = [each for each in ours[key] + fresh[key] if (each in ours[key]) != (each in fresh[key])]
            assert ours[key] == fresh[key], (key, edit, differences[:4], before)
