"""Which document of the response answers which of the key."""

import unicodedata
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest

from vietcoref.document import Document
from vietcoref.errors import InputError

_SIDES = ("key", "response")


def paired(key: Iterable[Document], response: Iterable[Document]) -> Iterator[tuple[Document, Document]]:
    """By id, and in order among those that share one. By position where a side has no ids, or each has one document.

    Only documents whose partner has not come yet are held, so two files in one order take flat memory.
    """
    rests = iter(key), iter(response)
    openings = [list(islice(rest, 2)) for rest in rests]
    if not openings[0]:
        raise InputError("the key has no documents")
    by_position = all(len(opening) == 1 for opening in openings) or any(
        all(document.id is None for document in opening) for opening in openings
    )
    waiting: list[dict[str | None, deque[Document]]] = [defaultdict(deque), defaultdict(deque)]
    for both in zip_longest(*map(chain, openings, rests)):
        for side, document in enumerate(both):
            if document is None:
                continue
            if not document.labelled:
                advice = "if its file is in another format, name that with --from"
                raise InputError(f"{document.label} of the {_SIDES[side]} has no entities field; {advice}")
            id = None if by_position or document.id is None else unicodedata.normalize("NFC", str(document.id))
            if id not in waiting[1 - side]:
                waiting[side][id].append(document)
                continue
            partner = waiting[1 - side][id].popleft()
            if not waiting[1 - side][id]:
                del waiting[1 - side][id]
            yield (partner, document) if side else (document, partner)
    for side, unpaired in enumerate(waiting):
        if left := [document for queue in unpaired.values() for document in queue]:
            others = f", and so are {len(left) - 1:,} more" if len(left) > 1 else ""
            raise InputError(f"{left[0].label} of the {_SIDES[side]} is missing from the {_SIDES[1 - side]}{others}")
