"""A page of key beside response, with the missed and wrong links marked."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from vietcoref.document import Document, Mention, reading_order
from vietcoref.formats import page
from vietcoref.formats.markup import Edge
from vietcoref.scoring.matching import Matched, Place
from vietcoref.scoring.report import caption, tables
from vietcoref.scoring.scores import Scores
from vietcoref.text.spelling import tidy

_LEGEND = (
    '<p><span class="mention alone missed">Missed</span> by the response. '
    '<span class="mention alone wrong">Wrong</span> in the response. A marked mention is absent from the other side, '
    "or joined there to none of those before it in its chain.</p>\n"
)


class Fault(NamedTuple):
    entity: int
    mention: Mention
    antecedent: Mention | None  # None for the first of its chain
    is_absent: bool


def faults(document: Document, places: list[list[Place]], others: list[list[Place]], singletons: bool) -> list[Fault]:
    """What one side has and the other lacks. Those with an antecedent are the links that MUC counts against it."""
    owners = {place: at for at, cluster in enumerate(others) if singletons or len(cluster) > 1 for place in cluster}
    found = []
    for at, (entity, cluster) in enumerate(zip(document.entities, places, strict=True)):
        if len(cluster) == 1 and not singletons:
            continue
        antecedent, seen = None, set()
        for mention, place in sorted(
            zip(entity.mentions, cluster, strict=True), key=lambda m: reading_order(m[0].span)
        ):
            if place not in owners or (antecedent and owners[place] not in seen):
                found.append(Fault(at, mention, antecedent, place not in owners))
            seen.add(owners.get(place))
            antecedent = mention
    return found


def comparison(pairs: Sequence[Matched], scores: Scores) -> Iterator[str]:
    yield page.HEADER
    for header, *rows in tables(scores):
        yield f"<table>{_row('th', header)}{''.join(_row('td', row) for row in rows)}</table>\n"
    yield f"<p><small>{escape(caption(scores))}</small></p>\n{_LEGEND}"
    singletons = scores.settings.singletons
    for pair in pairs:
        missed = faults(pair.key, pair.key_places, pair.response_places, singletons)
        wrong = faults(pair.response, pair.response_places, pair.key_places, singletons)
        sides = _side("Key", pair.key, "missed", missed) + _side("Response", pair.response, "wrong", wrong)
        yield f'<article>{page.heading(pair.key)}<div class="sides">{sides}</div></article>\n'
    yield page.FOOTER


def _side(title: str, document: Document, kind: str, found: list[Fault]) -> str:
    notes = {(fault.entity, fault.mention.span): (kind, _account(kind, fault)) for fault in found}

    def note(edge: Edge) -> tuple[str, str]:
        return notes.get((edge.entity, edge.mention.span), ("", ""))

    items = "".join(f"<li>{escape(account)}</li>" for _, account in notes.values())
    text = page.chains(document, note)
    return f'<section><h3>{title}: {len(found)} {kind}</h3>{text}<ul class="faults">{items}</ul></section>'


def _account(kind: str, fault: Fault) -> str:
    link = f" → {tidy(fault.antecedent.text)}" if fault.antecedent else ""
    what = " and ".join(["mention"] * fault.is_absent + ["link"] * bool(link))
    return f"{kind.capitalize()} {what} in chain {fault.entity + 1}: {tidy(fault.mention.text)}{link}"


def _row(tag: str, cells: list[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"
