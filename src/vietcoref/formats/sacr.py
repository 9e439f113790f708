"""SACR, as Oberle's annotation tool exports it and the narrative paper uses it: `{M1 Mẹ của {M2 tôi}}`."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import groupby

from vietcoref.document import Document, Entity, Mention, reading_order
from vietcoref.errors import InputError
from vietcoref.formats.markup import Edge, marked, named, nestable
from vietcoref.formats.source import Record, Source
from vietcoref.formats.writer import LABELS, Writer, metadata, title

_PROPERTY = r'([\w-]++)=(?:"([^"]*+)"|([^\s,{}"]*+))'
_PIECE = re.compile(rf"\{{(?P<chain>[^\s:{{}}]++)(?::(?P<properties>(?:{_PROPERTY},?)*+))?\s|[{{}}]|[^{{}}]++")
_COMMENT = re.compile(r"#\s*(textid|title|textmetadata)\s*:\s*(.*)")
_TRAILER = "#TOKENIZATION-TYPE:"
_BY_CHARACTER = 3  # the tool's word modes cut Vietnamese letters
_OWN_NAME = re.compile(r"(?!M\d+$)\w+")
_UNWRITABLE = re.compile(r"[{}]|\\n")
_LINE_BREAK = re.compile(r"\r\n?|\n")


def read(source: Source) -> Iterator[Record]:
    """The tool holds one text a file. In a joined file, a trailer ends a text and a second `#textid` begins one."""
    lines: list[tuple[int, str]] = []
    name, has_id, has_text = source.name, False, False
    for number, line in source.lines():
        is_id = line.startswith("#textid")
        if (has_id and is_id) or (line.startswith(_TRAILER) and (has_id or has_text)):
            yield Record(None, partial(_parse, name, lines))
            lines, name, has_id, has_text = [], None, False, False
        lines.append((number, line.rstrip("\r\n")))
        has_id, has_text = has_id or is_id, has_text or _is_text(line)
    if has_id or has_text:
        yield Record(None, partial(_parse, name, lines))


def _is_text(line: str) -> bool:
    return bool(line.strip()) and not line.startswith("#")


def _parse(name: str | None, lines: list[tuple[int, str]]) -> Document:
    fields = dict(field for _, line in lines if (field := _field(line)))
    pieces: list[str] = []
    length = 0
    chains: dict[str, list[Mention]] = {}
    for is_text, group in groupby(lines, lambda numbered: _is_text(numbered[1])):
        if not is_text:
            continue
        numbers, parts = zip(*group, strict=True)
        if pieces:
            pieces.append("\n\n")
            length += 2
        opened: list[tuple[re.Match[str], int]] = []
        for piece in _PIECE.finditer("\n".join(parts)):
            if piece["chain"]:
                chains.setdefault(piece["chain"], [])
                opened.append((piece, length))
            elif piece[0] == "}" and opened and opened[-1][1] < length:
                opening, start = opened.pop()
                chains[opening["chain"]].append(Mention(start, length, extra=_properties(opening)))
            elif piece[0] in "{}":
                raise _fault(piece, numbers[0], f"a {piece[0]} that is not part of `{{Name text}}`")
            else:
                pieces.append(piece[0].replace("\n", " ").replace("\\n", "\n"))
                length += len(pieces[-1])
        if opened:
            raise _fault(opened[0][0], numbers[0], f"{{{opened[0][0]['chain']} is not closed within its paragraph")
    entities = tuple(
        Entity(
            tuple(sorted(mentions, key=lambda m: reading_order(m.span))),
            extra={"chain": chain} if _OWN_NAME.fullmatch(chain) else {},
        )
        for chain, mentions in chains.items()
    )
    return Document("".join(pieces), entities, id=fields.pop("textid", name), labelled=True, extra=metadata(fields))


def _field(line: str) -> tuple[str, str] | None:
    if not (comment := _COMMENT.match(line)):
        return None
    name, _, value = comment[2].partition("=") if comment[1] == "textmetadata" else (comment[1], "", comment[2])
    return name.strip(), value.strip()


def _properties(opening: re.Match[str]) -> dict[str, dict[str, str]]:
    stated = {key: quoted or bare for key, quoted, bare in re.findall(_PROPERTY, opening["properties"] or "")}
    return {"properties": stated} if stated else {}


def _fault(piece: re.Match[str], first_line: int, what: str) -> InputError:
    line = first_line + piece.string.count("\n", 0, piece.start())
    return InputError(f"line {line}: {what}")


def _render(document: Document, number: int) -> str:
    if found := _UNWRITABLE.search(document.text):
        what = "a brace" if found[0] in "{}" else "a backslash before n"
        raise InputError(f"sacr cannot hold {what}, and the text has {found[0]} at {found.start()}")
    names = _chain_names(document)
    pieces, depth = [], 0
    for piece in marked(nestable(document, "sacr")):
        if isinstance(piece, Edge):
            depth += 1 if piece.opens else -1
            pieces.append(_opening(piece.mention, names[piece.entity]) if piece.opens else "}")
        else:
            # A mention may not cross a paragraph, but it may hold line breaks.
            pieces.append(_LINE_BREAK.sub(r"\\n" if depth else "\n", piece))
    # A blank line parts paragraphs only where the reader gives back just that, and takes no line for a comment.
    body = re.sub(r"(?<=\S)(\n\n)(?=[^\s#])|\n|^(?=#)", lambda found: found[1] or "\\n", "".join(pieces))
    heading = [f"#textid:{title(document, number)}"]
    heading += [f"#textmetadata:{name}={value}" for name, value in metadata(document.extra).items()]
    return "\n\n".join([*heading, body, f"{_TRAILER}{_BY_CHARACTER}\n"])


def _chain_names(document: Document) -> list[str]:
    names: dict[str, None] = {}
    for at, entity in enumerate(document.entities, 1):
        own = entity.extra.get("chain")
        names[own if isinstance(own, str) and _OWN_NAME.fullmatch(own) and own not in names else f"M{at}"] = None
    return list(names)


def _opening(mention: Mention, chain: str) -> str:
    if not mention.text.strip():
        raise InputError(f"sacr cannot hold a mention of blanks: {named(mention)}")
    stated = mention.extra.get("properties")
    pairs = [f'{key}="{value}"' for key, value in stated.items()] if isinstance(stated, Mapping) else []
    properties = ",".join(pair for pair in pairs if pair.isprintable() and re.fullmatch(_PROPERTY, pair))
    return f"{{{chain}{':' * bool(properties)}{properties} "


WRITER = Writer(_render, separator="\n", lacks=LABELS)
