"""The ways to read up to the cursor, and the trials that ask the parser what may come next."""

from __future__ import annotations

import re
from functools import cached_property
from itertools import islice
from operator import methodcaller

from ...base.diagnostics import Code
from ...base.positions import Position
from ...syntax.items.statements import parse_item
from ...syntax.tokens import CLOSERS
from .probe import Probe, Start
from .site import Site, open_brackets

NOTHING = "/"
"""A token that no syntax takes, so that the parser tries all its alternatives."""
_STAND_INS = {"": "unheard_of", '"': '"unheard.of"'} | {sigil: f"{sigil}unheard_of" for sigil in "%^@#!"}
_LONGEST_STATEMENT = 20_000
_MOST_RESUMPTIONS = 8
_MOST_ENTRIES = 20
_find_resumptions = re.compile(
    r"(?P<types>(?<!:):(?!:)|->)|(?<![<>=])=(?!=)|(?=\{|\b(?:dense|array|affine_map|affine_set)\b|(?<!\w)#)"
).finditer


class Reading:
    """From one start up to the cursor."""

    def __init__(self, site: Site, start: Start) -> None:
        self.site = site
        self.start = start
        self._trials: dict[str, Probe] = {}

    @cached_property
    def text(self) -> str:
        return self.site.text_since(self.start.position)

    @cached_property
    def brackets(self) -> list[int]:
        """The offsets in `text` of those that are open."""
        return open_brackets(self.text)

    @property
    def is_whole(self) -> bool:
        """Whether it reads a statement from its first token."""
        return self.start.parse is parse_item

    def knows_syntax(self, sigil: str) -> bool:
        """Text is passed over where it is not, and then even `NOTHING` is taken."""
        probe = self.trial(sigil)
        is_unknown = probe.is_lost or (probe.error is not None and probe.error.code is Code.UNKNOWN_OP)
        return self.is_whole and (sigil != NOTHING if probe.is_taken else not is_unknown)

    def trial(self, sigil: str) -> Probe:
        """The parser's run with a name that starts with this sigil, with a bare word for "", or with `NOTHING`."""
        if sigil not in self._trials:
            stand_in = _STAND_INS.get(sigil, sigil)
            # The rest of the statement may say what type a value must have.
            self._trials[sigil] = (
                Probe(self.site, self.start, f"{stand_in} {self.site.tail}", is_cut=False)
                if sigil == "%"
                else Probe(self.site, self.start, self._closed(stand_in))
            )
        return self._trials[sigil]

    def attempt(self, text: str) -> Probe:
        return Probe(self.site, self.start, self._closed(text), is_spy=False)

    def takes(self, token: str) -> bool:
        """A parser may also look at a token just to refuse it."""
        probe = self.attempt(token)
        return probe.is_taken or (not probe.has_arrived and (probe.line, probe.start) > self.site.position)

    def _closed(self, text: str) -> str:
        """A dialect's type or attribute is not entered unless its brackets balance."""
        openers = [self.text[offset] for offset in self.brackets] + [text[offset] for offset in open_brackets(text)]
        return f"{text} {' '.join(CLOSERS[opener] for opener in reversed(openers))}"


def readings(site: Site, sigil: str = NOTHING) -> list[Reading]:
    """Those that get to the cursor, the likeliest first. At the start of a line, an op may go on or another begin."""
    region, item = site.region, site.item
    # Recovery takes an unfinished dictionary for a region, where its keys look like ops.
    if region.owner.template.error and site.index < _MOST_ENTRIES:
        header = Reading(
            site.in_owner(), Start(region.owner.position, region.owner.block.region.dialect, region.depth - 1)
        )
        if header.trial(sigil).has_arrived:
            return [header]
    fresh = Start(site.position, region.dialect, region.depth)
    start: Start | None = fresh._replace(position=item.position) if item else fresh
    found: list[Reading] = []
    while start and len((reading := Reading(site, start)).text) < _LONGEST_STATEMENT:
        probe = reading.trial(sigil)
        if probe.has_arrived:
            found.insert(0, reading)
        # Two ops share a line only where a region opens on it.
        is_new_op = probe.sequel and (not probe.has_arrived or probe.sequel.depth > start.depth or site.starts_line)
        start = probe.sequel if is_new_op else None
    if site.starts_line and not any(each.start.position == site.position for each in found):
        found.append(Reading(site, fresh))
    return found if any(each.knows_syntax(sigil) for each in found) else _resumed(site, fresh) + found


def _resumed(site: Site, fresh: Start) -> list[Reading]:
    """In an op that is broken further up or whose syntax is unknown, types and attributes are still read alike."""
    head, (line, column) = site.head, site.position
    starts = []
    if site.item and site.item.line < line and column < _LONGEST_STATEMENT:
        starts.append(fresh._replace(position=Position(line, 0)))  # Such an op swallows the start of the next.
    for match in list(_find_resumptions(head, max(column - _LONGEST_STATEMENT, 0)))[-_MOST_RESUMPTIONS:]:
        parse = methodcaller("types" if match["types"] else "attribute")
        starts.append(fresh._replace(position=Position(line, match.end()), parse=parse))
    candidates = (Reading(site, start) for start in starts)
    return list(islice((each for each in candidates if each.trial(NOTHING).has_arrived), 1))
