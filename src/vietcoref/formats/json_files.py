"""The corpus format in files: JSON Lines, or JSON with one document or a list of them."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from vietcoref.document import Document
from vietcoref.errors import InputError
from vietcoref.formats.corpus import from_record, to_record
from vietcoref.formats.source import Record, Source
from vietcoref.formats.writer import WholeWriter, Writer

Build = Callable[[object, str], Document]

_LIST = re.compile(r"\s*\[\s*\{")


def read_lines(source: Source, build: Build = from_record) -> Iterator[Record]:
    def parse(line: str) -> Document:
        return build(decode(source.check(line)), source.text_field)

    if _LIST.match(source.opening):
        yield from read(source, build)
        return
    for number, line in source.unchecked_lines():
        if line.strip():
            yield Record(number, partial(parse, line))


def read(source: Source, build: Build = from_record) -> Iterator[Record]:
    text = source.whole()
    content = decode(text) if text.strip() else []
    if not isinstance(content, list):
        yield Record(None, partial(build, content, source.text_field))
        return

    def parse(number: int) -> Document:
        try:
            return build(content[number - 1], source.text_field)
        except InputError as error:
            raise InputError(f"item {number}: {error}") from error

    yield from (Record(None, partial(parse, number)) for number in range(1, len(content) + 1))


def decode(text: str) -> Any:
    try:
        return json.loads(text.rstrip())
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}" if error.lineno > 1 else f"column {error.colno}"
        advice = (
            "; for one document a line, give --from jsonl" if error.msg == "Extra data" and error.lineno > 1 else ""
        )
        raise InputError(f"not JSON ({error.msg.removesuffix(' at')} at {place}){advice}") from error
    except (RecursionError, ValueError) as error:
        raise InputError("the JSON nests too deep or holds too long a number") from error


def encode(content: object) -> str:
    return json.dumps(content, ensure_ascii=False)


def line(document: Document) -> str:
    return encode(to_record(document)) + "\n"


def _write(documents: Iterable[Document]) -> Iterator[str]:
    first = list(islice(documents, 2))
    if len(first) == 1:
        yield line(first[0])
        return
    yield "["
    for at, document in enumerate(documents):
        yield f"{',' * (at > 0)}\n{encode(to_record(document))}"
    yield "\n]\n"


LINES_WRITER = Writer(lambda document, _: line(document))
WRITER = WholeWriter(_write)
