"""Plain text: one document a file."""

from collections.abc import Iterator

from vietcoref.document import MAX_CHARACTERS, Document
from vietcoref.formats.source import Record, Source
from vietcoref.formats.writer import Writer


def read(source: Source) -> Iterator[Record]:
    text = source.whole(MAX_CHARACTERS)
    yield Record(None, lambda: Document(text, id=source.name))


WRITER = Writer(lambda document, _: document.text, separator="\n\n", lacks=("entities",))
