"""Write LitBank and GUM as two files for `vietcoref train`, to make the projection method's English model.

python benchmarks/english_corpus.py DATA FOLDER
"""

import re
import sys
from bisect import bisect_left
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import udapi

import vietcoref
from vietcoref import Document, Entity, Mention

_GUM_TYPES = {"person": "person", "organization": "organization", "place": "location"}
_TOKENIZER_SPACES = re.compile(r" (?=[,.;:!?)”]|['’](?:s|m|d|re|ve|ll)\b|n['’]t\b)|(?<=[(“]) ")


def as_typed(document: Document) -> Document:
    """LitBank is tokenized, but translations are not: `Tom 's` becomes `Tom's`."""
    removed = [space.start() for space in _TOKENIZER_SPACES.finditer(document.text)]

    def moved(mention: Mention) -> Mention:
        return Mention(*(edge - bisect_left(removed, edge) for edge in mention.span))

    entities = tuple(replace(entity, mentions=tuple(map(moved, entity.mentions))) for entity in document.entities)
    return Document(_TOKENIZER_SPACES.sub("", document.text), entities, id=document.id)


def read_gum(path: Path) -> Document:
    """Persons, organizations and places, as in LitBank, and other things only if they are mentioned again."""
    treebank = udapi.Document(str(path))
    text, spans = "", {}
    for tree in treebank.trees:
        text = text.rstrip() + ("\n" if tree.newpar else " ") * bool(text)
        for node in tree.descendants:
            spans[node] = (len(text), len(text := text + node.form))
            token = node.multiword_token
            glued = (node is not token.words[-1] or token.misc["SpaceAfter"]) if token else node.no_space_after
            text += "" if glued else " "
    clusters = defaultdict(list)
    for mention in treebank.coref_mentions:
        if words := [spans[word] for word in mention.words if word in spans]:
            clusters[mention.entity].append(Mention(words[0][0], words[-1][1]))
    entities = tuple(
        Entity(tuple(mentions), _GUM_TYPES.get(entity.etype, "thing"))
        for entity, mentions in clusters.items()
        if entity.etype in _GUM_TYPES or (len(mentions) > 1 and entity.etype in ("object", "animal", "plant"))
    )
    return Document(text.rstrip(), entities, id=path.stem)


if __name__ == "__main__":
    data, folder = map(Path, sys.argv[1:])
    vietcoref.write(map(as_typed, vietcoref.read(data / "english/litbank.jsonl")), folder / "litbank.jsonl")
    vietcoref.write(map(read_gum, sorted(data.glob("english/gum/*.conllu"))), folder / "gum.jsonl")
