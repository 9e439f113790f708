"""The accuracy figures of docs/model-card.md, from the shipped files: python -m benchmarks.accuracy [MODEL ...]

A model is `default`, `fast` or a folder. Reads the data folder that VIETCOREF_DATA names.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import vietcoref
from recipe import data
from vietcoref import Document, Edit, Graph, Resolver, scoring
from vietcoref.people import people_only
from vietcoref.rewriting import DEFAULT_THRESHOLD
from vietcoref.scoring.counts import Overlap
from vietcoref.scoring.pairing import best_pairs
from vietcoref.text.spelling import without_diacritics

Row = tuple[str, str]
RESAMPLES = 1000
CARELESS: dict[str, Callable[[str], str]] = {
    "in capitals": str.upper,
    "in lower case": str.lower,
    "without diacritics": without_diacritics,
}


def coreference(name: str, key: Sequence[Document], response: Sequence[Document], by_genre: bool) -> Iterator[Row]:
    scores = scoring.score(key, response, singletons=False, by="genre", bootstrap=RESAMPLES)
    yield f"{name}, from raw text", with_interval(scores.conll, scores.intervals["conll"])
    if by_genre:
        yield from (
            (f"… {name}, {genre}", f"{group.conll * 100:.1f}") for genre, group in sorted(scores.groups.items())
        )
        yield (
            f"… {name}, mention F1, singletons kept",
            f"{scoring.score(key, response).metrics['mentions'].f1 * 100:.1f}",
        )


def given_mentions(name: str, resolver: Resolver, key: Sequence[Document]) -> Row:
    scores = scoring.score(key, resolver.resolve_many(key, given_mentions=True), bootstrap=RESAMPLES)
    return f"{name}, mentions given", with_interval(scores.conll, scores.intervals["conll"])


def careless(resolver: Resolver, key: Sequence[Document]) -> Iterator[Row]:
    for name, change in CARELESS.items():
        # A few letters change length with their case; they stay, so that the offsets do.
        texts = ("".join(new if len(new := change(old)) == 1 else old for old in d.text) for d in key)
        retyped = [replace(document, text=text) for document, text in zip(key, texts, strict=True)]
        scores = scoring.score(retyped, resolver.resolve_many(retyped), singletons=False)
        yield f"dev {name}", f"{scores.conll * 100:.1f}"


def relations(name: str, resolver: Resolver, key: Sequence[Document], response: Sequence[Document]) -> Iterator[Row]:
    runs = {
        "from raw text": response,
        "gold entities": list(resolver.map(resolver.relations, (replace(d, relations=None) for d in key))),
        "without coreference": list(resolver.map(partial(resolver.relations, coref=False), response)),
    }
    for setting, found in runs.items():
        scores = scoring.score(key, found, bootstrap=RESAMPLES)
        f1 = with_interval(scores.metrics["relations"].f1, scores.intervals["relations"])
        yield f"Relation F1 on {name}, {setting}", f1
    for setting in ("from raw text", "without coreference"):
        duplicates, nodes = sum(map(duplicate_nodes, key, runs[setting])), len(Graph(runs[setting]).nodes)
        yield f"Duplicate nodes on {name}, {setting}", f"{duplicates} of {nodes}"


def duplicate_nodes(key: Document, response: Document) -> int:
    """Named or related entities that stand for a gold entity which another of them already stands for."""
    related = {end for relation in response.relations or () for end in (relation.head, relation.tail)}
    shared = overlap(key, response).shared
    referents = {node: gold for (gold, node), _ in reversed(shared.most_common())}
    standing = [gold for node, gold in referents.items() if node in related or response.entities[node].name]
    return len(standing) - len(set(standing))


def rewriting(name: str, resolver: Resolver, key: Sequence[Document], response: Sequence[Document]) -> Iterator[Row]:
    """A replacement is right when it is on a gold mention, and the name it gives is that gold entity's.

    Replaceable mentions are those that the same rules replace given the gold entities.
    """
    wanted = [{(e.start, e.end): e for e in rewritten.edits} for rewritten in resolver.map(resolver.rewrite, key)]
    for threshold in (0.5, DEFAULT_THRESHOLD, 0.95):
        made = right = covered = 0
        for gold, found, replaceable in zip(key, response, wanted, strict=True):
            owners = {mention.span: entity for mention, entity in gold.mentions}
            referents = named_referents(gold, found)
            for edit in vietcoref.rewriting.rewrite(found, threshold=threshold).edits:
                is_right = owners.get((edit.start, edit.end), -1) == referents.get(edit.entity)
                is_right = is_right and has_right_members(edit, gold, found, referents)
                made, right = made + 1, right + is_right
                covered += is_right and (edit.start, edit.end) in replaceable
        figures = f"{right / made:.1%} of {made}; {covered / sum(map(len, wanted)):.1%}"
        yield f"Replacements on {name} at threshold {threshold}: right; share covered", figures


def has_right_members(edit: Edit, key: Document, response: Document, referents: dict[int, int]) -> bool:
    """Where a group became its members' names, whether they are exactly its gold members."""
    group = response.entities[edit.entity]
    names = [response.entities[member].name for member in group.members or ()]
    if group.name or len(names) < 2 or not all(name and name in edit.replacement for name in names):
        return True
    return {referents.get(member) for member in group.members} == set(
        key.entities[referents[edit.entity]].members or ()
    )


def named_referents(key: Document, response: Document) -> dict[int, int]:
    """The gold entity that each predicted one's name belongs to. One with no name goes by its mentions."""
    owners = {mention.span: entity for mention, entity in key.mentions}
    referents = {found: gold for gold, found in best_pairs(overlap(key, response).shared)}
    for at, entity in enumerate(response.entities):
        bearers = [
            owners[m.span] for m in entity.mentions if entity.name and entity.name in m.text and m.span in owners
        ]
        if bearers:
            referents[at] = max(bearers, key=bearers.count)
    return referents


def overlap(key: Document, response: Document) -> Overlap:
    return Overlap.of(*([[m.span for m in entity.mentions] for entity in d.entities] for d in (key, response)))


def with_interval(value: float, interval: tuple[float, float]) -> str:
    return f"{value * 100:.1f} ({interval[0] * 100:.1f}–{interval[1] * 100:.1f})"


def measure(resolver: Resolver) -> Iterator[Row]:
    keys = {"dev": data.published("corpus/dev"), "held-out": data.labelled("held-out")}
    responses = {name: list(resolver.resolve_many(key)) for name, key in keys.items()}
    for name, key in keys.items():
        yield from coreference(name, key, responses[name], by_genre=True)
    long = data.published("corpus/long-dev")
    yield from coreference("long-dev", long, list(resolver.resolve_many(long)), by_genre=False)
    yield from careless(resolver, keys["dev"])
    yield given_mentions("ViCoref dev", resolver, data.published("vicoref/dev"))
    yield given_mentions("dev", resolver, keys["dev"])
    narratives = [people_only(document) for document in keys["dev"] if document.extra["genre"] == "narrative"]
    yield given_mentions("dev narratives with `--people`", resolver, narratives)
    for name, key in keys.items():
        yield from relations(name, resolver, key, responses[name])
    for name, key in keys.items():
        yield from rewriting(name, resolver, key, responses[name])


def main(models: Sequence[str]) -> None:
    bundled = {"default": vietcoref.load, "fast": partial(vietcoref.load, fast=True)}
    columns = [dict(measure(bundled.get(model, partial(vietcoref.load, model))())) for model in models]
    print("| Measure |", " | ".join(models), "|\n|---|" + "---|" * len(models))
    for row in columns[0]:
        print(f"| {row} |", " | ".join(column[row] for column in columns), "|")


if __name__ == "__main__":
    main(sys.argv[1:] or ["default", "fast"])
