"""A resolved document for people to read: its text with the chains marked, then the entities."""

import os
from collections import Counter
from itertools import cycle

import click

from vietcoref.cli.terminal import harmless, one_line
from vietcoref.document import Document, Entity
from vietcoref.formats import Writer
from vietcoref.formats.markup import marked
from vietcoref.text.spelling import tidy

# Of the 256 colours, those that read on both dark and light terminals.
_COLOURS = (33, 166, 35, 170, 136, 37, 203, 99, 64, 168)


def _render(document: Document, coloured: bool) -> str:
    chains = [at for at, entity in enumerate(document.entities) if len(entity.mentions) > 1]
    colours = dict(zip(chains, cycle(_COLOURS)))

    def painted(text: str, entity: int | None) -> str:
        colour = colours.get(entity) if coloured and entity is not None else None
        return click.style(text, fg=colour) if colour else text

    pieces: list[str] = []
    opened: list[int] = []
    for piece in marked(document):
        if isinstance(piece, str):
            pieces.append(painted(harmless(piece), opened[-1] if opened else None))
        elif piece.opens:
            opened.append(piece.entity)
            pieces.append(painted("[", piece.entity))
        else:
            opened.remove(piece.entity)
            pieces.append(painted(f"]{piece.entity + 1}", piece.entity))
    if not (text := "".join(pieces).rstrip()):
        return ""
    heading = [] if document.id is None else [f"== {one_line(str(document.id))} =="]
    width = len(str(len(document.entities)))
    listing = [painted(f"{at + 1:>{width}}  {_summary(entity)}", at) for at, entity in enumerate(document.entities)]
    return "\n".join([*heading, text, *[""] * bool(listing), *listing]) + "\n"


def _summary(entity: Entity) -> str:
    wordings = Counter(tidy(mention.text) for mention in entity.mentions)
    mentions = " · ".join(wording if count == 1 else f"{wording} ×{count}" for wording, count in wordings.items())
    title = " ".join(filter(None, [entity.name, entity.type and f"({entity.type})"]))
    return one_line(f"{title}: {mentions}" if title else mentions)


VIEW = Writer(
    lambda document, _: _render(document, coloured=False),
    separator="\n",
    coloured=lambda document, _: _render(document, coloured=not os.environ.get("NO_COLOR")),
)
