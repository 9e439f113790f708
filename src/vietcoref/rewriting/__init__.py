"""Replace mentions by their entity's central phrase, so that each sentence stands alone."""

from collections.abc import Callable, Iterator
from typing import Literal, get_args

from vietcoref.document import Document
from vietcoref.errors import InputError
from vietcoref.rewriting.layout import Layout, Placed
from vietcoref.rewriting.literal import LiteralStyle
from vietcoref.rewriting.natural import NaturalStyle
from vietcoref.rewriting.result import Edit, Excerpt, Rewritten
from vietcoref.text import reading

__all__ = ["DEFAULT_THRESHOLD", "STYLES", "Edit", "Excerpt", "Rewritten", "Style", "rewrite"]

Style = Literal["natural", "literal"]
STYLES: tuple[Style, ...] = get_args(Style)
DEFAULT_THRESHOLD = 0.8


def rewrite(document: Document, style: Style = "natural", threshold: float = DEFAULT_THRESHOLD) -> Rewritten:
    """`document` must know its kinds and types, as any from a resolver does."""
    if style not in STYLES:
        raise InputError(f"the style must be one of {', '.join(STYLES)}, not {style!r}")
    if not 0 <= threshold <= 1:
        raise InputError(f"the threshold must be between 0 and 1, not {threshold}")
    if not document.entities or not (tokens := reading(document.text)):
        return Rewritten(document, ())
    layout = Layout(document, tokens)
    rule = LiteralStyle(layout) if style == "literal" else NaturalStyle(layout, threshold)
    return Rewritten(document, tuple(_edits(layout, rule.edit)))


def _edits(layout: Layout, edit_of: Callable[[Placed], Edit | None]) -> Iterator[Edit]:
    """Outer mentions come first, so nothing is edited twice, and nothing inside a name at all."""
    settled = 0
    for placed in layout.mentions:
        mention = placed.mention
        if mention.start < settled:
            continue
        edit = edit_of(placed)
        if edit and edit.replacement != layout.document.text[edit.start : edit.end]:
            yield edit
            settled = mention.end
        elif mention.kind == "name":
            settled = mention.end
