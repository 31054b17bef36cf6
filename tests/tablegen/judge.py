"""Puts our records beside `llvm-tblgen --dump-json`'s. Anonymous records are compared by content, not by number."""

import json
import re
import subprocess
from collections import Counter
from functools import cache

from mlir_ls.tablegen.checks import field_problems
from mlir_ls.tablegen.evaluation.values import Bits, Dag, Record
from mlir_ls.tablegen.reader import Reader
from support import require

_NUMBERED = re.compile(r"anonymous_\d+")
_contents = {}


def tblgen(root, *include_dirs):
    command = [require("llvm-tblgen-22"), "--dump-json", *(f"-I{each}" for each in include_dirs), root]
    return subprocess.run(command, capture_output=True, timeout=120)


def read(folder, text, **others):
    """The reading of `main.td`, and all of its problems as lines from 1 with messages."""
    for name, content in {"main": text, **others}.items():
        (folder / f"{name}.td").write_bytes(content.encode())
    reading = Reader().read(folder / "main.td", [])
    problems = reading.problems + field_problems(reading, reading.files[0])
    return reading, [(place.line + 1, message) for place, message in problems]


def assert_same(reading, dump):
    """The named records with all that they hold, and the anonymous ones that the reading lists."""

    def their_value(raw):
        if isinstance(raw, list):
            return tuple(map(their_value, raw))
        if not isinstance(raw, dict):
            return _plain(raw)
        if raw["kind"] == "dag":
            arguments = tuple((their_value(value), name) for value, name in raw["args"])
            return "dag", their_value(raw["operator"]), raw.get("name"), arguments
        if raw["kind"] == "def":
            return their_number(raw["def"]) if dump[raw["def"]]["!anonymous"] else ("def", _plain(raw["def"]))
        return None if raw["kind"] == "varbit" else raw["printable"]

    def their_content(name):
        fields = {key: their_value(raw) for key, raw in dump[name].items() if key[0] != "!"}
        return fields | {"!": frozenset(dump[name]["!superclasses"])}

    their_number = cache(lambda name: _number(their_content(name)))
    names = [name for name in dump if not name.startswith("!")]
    ours = {_plain(record.name): record for record in reading.records if not record.is_anonymous}
    theirs = {_plain(name): name for name in names if not dump[name]["!anonymous"]}
    assert ours.keys() == theirs.keys()
    for name, record in ours.items():
        assert _our_content(record) == their_content(theirs[name]), name
    their_anonymous = Counter(their_number(name) for name in names if dump[name]["!anonymous"])
    our_anonymous = [record for record in reading.records if record.is_anonymous]
    assert [each.token.place for each in our_anonymous if _our_number(each) not in their_anonymous] == []
    assert not Counter(_our_number(each) for each in our_anonymous if not each.layout.name) - their_anonymous


def assert_agrees(folder, text, **others):
    reading, problems = read(folder, text, **others)
    run = tblgen(folder / "main.td", folder)
    assert (run.returncode, problems) == (0, []), run.stderr.decode()
    assert_same(reading, json.loads(run.stdout))


def _plain(value):
    return _NUMBERED.sub("anonymous", value) if isinstance(value, str) and "anonymous_" in value else value


def _number(content):
    return "anonymous", _contents.setdefault(frozenset(content.items()), len(_contents))


@cache
def _our_number(record):
    return _number(_our_content(record))


@cache
def _our_content(record):
    return {name: _our_value(record[name]) for name in record.layout.fields} | {"!": frozenset(record.layout.classes)}


def _our_value(value):
    match value:
        case tuple():
            return tuple(map(_our_value, value))
        case Bits(bits):
            return bits
        case Dag(operator, name, arguments):
            return "dag", _our_value(operator), name, tuple((_our_value(each), label) for each, label in arguments)
        case Record():
            return _our_number(value) if value.is_anonymous else ("def", _plain(value.name))
    return _plain(value)
