"""Spreads one big text of many sections over the cores."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ..documents.document import Document
from ..documents.kinds import PASS_CLUES, PlainIr
from ..ods.context import Context
from ..sema.foreign_dialects import ForeignDialects
from ..verify.other_releases import OtherReleases

BYTES_PER_WORKER = 100_000


def without_quiet_sections(document: Document, make_context: Callable[[], Context]) -> Document:
    """Blanks those of which there is nothing to say. The rest stay together, since one may show another's release."""
    workers = min(len(document.fragments), document.buffer.size // BYTES_PER_WORKER)
    if workers < 2 or type(document.kind) is not PlainIr:
        return document
    from concurrent.futures import ProcessPoolExecutor

    from ..toolchain.processes import usable_cores

    if (workers := min(workers, usable_cores())) < 2:
        return document
    sections = ["\n".join(fragment.lines) for fragment in document.fragments]
    with ProcessPoolExecutor(workers) as pool:
        verdicts = [*pool.map(partial(_screen, make_context), sections, chunksize=len(sections) // (8 * workers) + 1)]
    hinted, texts = set[str](), list[str]()
    for section, (is_quiet, foreign) in zip(sections, verdicts):
        blank = (section.partition("\n")[0] if texts else "") + "\n" * section.count("\n")
        texts.append(blank if is_quiet and hinted.issuperset(foreign) else section)
        hinted.update(foreign)
    return Document("\n".join(texts), document.context, document.path)


def _screen(make_context: Callable[[], Context], section: str) -> tuple[bool, list[str]]:
    """Whether it is quiet, and the dialects in it that have no definition."""
    fragment = Document(section, make_context()).fragments[0]
    fragment.findings.settle()
    is_quiet = not (fragment.problems or fragment.findings.faults or fragment.sema.follower(OtherReleases).first_newer)
    return is_quiet and not any(word in section for word in ("expected-", *PASS_CLUES)), fragment.sema.follower(
        ForeignDialects
    ).names
