"""Whether our dialect modules, which are written for the catalogue, hold for a definition from elsewhere."""

from __future__ import annotations

from enum import Enum, auto

from .catalogue import Json

_VALUE_PARTS = ("operands", "results", "regions", "successors")


class Fit(Enum):
    EXACT = auto()
    ALIKE = auto()
    """Another version of the op, with the same operands, results and regions: its syntax is worth a try."""
    NONE = auto()


def compare(dialect: Json, model: Json, section: str, key: str) -> Fit:
    """How an entry in one version of a dialect stands to the catalogue's."""
    ours, theirs = dialect[section].get(key), model[section].get(key)
    if ours is None or theirs is None:
        return Fit.EXACT if ours is theirs else Fit.NONE
    if _interface(ours, dialect) == _interface(theirs, model):
        return Fit.EXACT
    return Fit.ALIKE if section == "ops" and _outline(ours) == _outline(theirs) else Fit.NONE


def _outline(entry: Json) -> Json:
    parts = [[(part["name"], part.get("arity")) for part in entry.get(kind, [])] for kind in _VALUE_PARTS]
    return parts, entry.get("hand_written"), entry.get("opaque")


def _interface(entry: Json, dialect: Json) -> Json:
    parts = [part for kind in (*_VALUE_PARTS, "attributes") for part in entry.get(kind, [])]
    labels = [(part["name"], dialect["constraints"][part["constraint"]]["label"]) for part in parts]
    parameters = [(parameter["name"], parameter["kind"]) for parameter in entry.get("parameters", [])]
    return _outline(entry), labels, parameters, *(entry.get(key) for key in ("format", "verifier", "traits"))
