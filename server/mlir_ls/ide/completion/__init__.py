"""Completion. The parser itself is asked what it would take at the cursor, so there is no second grammar."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ...base.positions import Position, Range
from ...documents.document import Document
from ..fuzzy import LONGEST_WORD
from ..lit.comments import choices_at
from .catalogue import parameters
from .offers import Kind, Offer, matcher
from .reading import NOTHING, readings
from .site import Site, word_start
from .sources import MOST_NAMES, guesses, literals, offers_of

MOST_OFFERS = 300
_NAMES: tuple[Kind, ...] = ("value", "block", "symbol", "alias")


class Completions(NamedTuple):
    range: Range
    """The word that an offer replaces, with the closing quote of a string."""
    offers: list[Offer]
    """The likeliest first."""
    is_incomplete: bool
    """Whether a longer word may bring offers that are not here."""


def complete(document: Document, position: Position, is_asked_for: bool = True) -> Completions | None:
    """Unless it `is_asked_for`, the user is just typing, and a list on a finished word would take the next Enter."""
    line, column = position
    if choices := choices_at(document, position):
        typed = document.lines[line][choices.range.start.column : column]
        fitting = [
            Offer(label, choices.kind, detail) for label, detail in choices.labels.items() if matcher(typed)(label)
        ]
        is_finished = not is_asked_for and typed in choices.labels
        return Completions(choices.range, [] if is_finished else fitting[:MOST_OFFERS], len(fitting) > MOST_OFFERS)
    start = word_start(document.lines[line], column)
    if start is None or column - start > LONGEST_WORD:
        return None
    site = Site(document, line, start, column)
    offers = _narrowed(site)
    is_incomplete = _is_cut(site.word, offers)
    if not is_asked_for and _adds_nothing(site.word, offers):
        offers, is_incomplete = [], False
    elif is_asked_for and _is_finished(site.word, offers):
        offers += _sequels(Site(document, line, column, column), site.word)
    return Completions(Range(Position(line, start), Position(line, site.end)), offers, is_incomplete)


def _narrowed(site: Site) -> list[Offer]:
    word, matches = site.word, matcher(site.word)
    sigil = "%" if word.startswith("%") else NOTHING
    found = readings(site, sigil)
    is_known = any(each.knows_syntax(sigil) for each in found)
    candidates = chain(() if is_known else parameters(site), *map(offers_of, found), () if is_known else guesses(site))
    offers: dict[str, Offer] = {}
    for offer in candidates:
        if offer.label not in offers and matches(offer.label):
            offers[offer.label] = offer
            if len(offers) == MOST_OFFERS:
                break
    if word in ("", "%"):
        return list(offers.values())
    return sorted(offers.values(), key=lambda offer: (offer.label != word, not offer.label.startswith(word)))


def _is_cut(word: str, offers: list[Offer]) -> bool:
    """Said no more often than it must be: an editor narrows a whole list at once, but shows a stale one as it asks."""
    counts = Counter(offer.kind for offer in offers)
    lacks_misplaced_ops = not word and counts["op"] > 0
    return lacks_misplaced_ops or len(offers) == MOST_OFFERS or any(counts[kind] >= MOST_NAMES for kind in _NAMES)


def _adds_nothing(word: str, offers: list[Offer]) -> bool:
    """The word is on offer as it stands. But `tensor` is only the start of a type."""
    is_offered = bool(offers) and offers[0].label == word and not offers[0].snippet
    return is_offered and not any(offer.label.startswith(f"{word}<") for offer in offers)


def _is_finished(word: str, offers: list[Offer]) -> bool:
    """It is on offer as it stands, or it is a number, a string or a fresh name."""
    is_whole = word[-1:].isalnum() or word.endswith("_") or (len(word) > 1 and word.endswith('"'))
    return is_whole and (
        not offers or offers[0].label == word or not offers[0].label.startswith(word) or word.isdigit()
    )


def _sequels(site: Site, word: str) -> Iterator[Offer]:
    for reading in readings(site):
        yield from (
            each._replace(lead=word) for each in literals(reading) if each.kind == "punctuation" or each.label == "x"
        )
