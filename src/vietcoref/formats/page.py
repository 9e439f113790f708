"""One self-contained HTML page with coloured chains. It is written, not read."""

from collections.abc import Callable, Iterator
from html import escape
from importlib.resources import files

from vietcoref.document import Document, Entity
from vietcoref.formats.markup import Edge, marked
from vietcoref.formats.writer import Writer
from vietcoref.text.spelling import tidy

_GOLDEN_ANGLE = 137  # degrees: each hue lies far from those just before it

HEADER, FOOTER = files(__package__).joinpath("page.html").read_text("utf-8").split("<!-- content -->")


def chains(document: Document, note: Callable[[Edge], tuple[str, str]] = lambda edge: ("", "")) -> str:
    """The text with its mentions marked. `note` gives a mention a further class and a tooltip."""

    def opening(edge: Edge) -> str:
        kind, tooltip = note(edge)
        tooltip = tooltip or _name(document.entities[edge.entity])
        return f'<span {_chain(document, edge.entity, kind)} title="{escape(tooltip)}">'

    def pieces() -> Iterator[str]:
        opened: list[Edge] = []
        for piece in marked(document):
            if isinstance(piece, str):
                yield escape(piece)
            elif piece.opens:
                opened.append(piece)
                yield opening(piece)
            else:
                # Elements must nest, so a mention that crosses this one is closed here and opened again.
                crossing = []
                while (inner := opened.pop()).number != piece.number:
                    crossing.append(inner)
                opened += reversed(crossing)
                yield f"{'</span>' * len(crossing)}<sub>{piece.entity + 1}</sub></span>"
                yield from map(opening, reversed(crossing))

    return f'<p class="text" lang="vi">{"".join(pieces())}</p>'


def heading(document: Document) -> str:
    return "" if document.id is None else f"<h2>{escape(str(document.id))}</h2>\n"


def _render(document: Document, _: int) -> str:
    entities = [
        f'<li value="{at + 1}"><span {_chain(document, at)} tabindex="0" lang="vi">{escape(_name(entity))}</span> '
        f"<small>{entity.type or ''} ×{len(entity.mentions)}</small></li>"
        for at, entity in enumerate(document.entities)
    ]
    relations = [
        f"<li>{escape(_name(document.entities[r.head]))} <small>{r.type}</small> "
        f"{escape(_name(document.entities[r.tail]))}</li>"
        for r in document.relations or ()
    ]
    aside = f"<aside><ol>{''.join(entities)}</ol><ul>{''.join(relations)}</ul></aside>"
    return f'<article>{heading(document)}<section class="document">{chains(document)}{aside}</section></article>\n'


def _chain(document: Document, entity: int, kind: str = "") -> str:
    classes = " ".join(filter(None, ["mention", "alone" * (len(document.entities[entity].mentions) == 1), kind]))
    return f'class="{classes}" data-entity="{entity + 1}" style="--hue:{(entity * _GOLDEN_ANGLE + 210) % 360}"'


def _name(entity: Entity) -> str:
    return entity.name or tidy(entity.mentions[0].text)


WRITER = Writer(_render, header=HEADER, footer=FOOTER)
