"""The projection paper's rule (its step 6), with no regard for grammar."""

from vietcoref.rewriting.layout import Layout, Placed
from vietcoref.rewriting.result import Edit


class LiteralStyle:
    """Every mention becomes its entity's longest mention that holds a name. Entities with none are left."""

    def __init__(self, layout: Layout) -> None:
        self._central = [
            max((p for p in chain if p.holds_name), key=lambda p: len(p.wording), default=None)
            for chain in layout.by_entity
        ]

    def edit(self, placed: Placed) -> Edit | None:
        if (central := self._central[placed.entity]) is None:
            return None
        return Edit(placed.mention.start, placed.mention.end, central.mention.text, placed.entity)
