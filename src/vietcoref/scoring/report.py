"""Scores as a table for people to read."""

from vietcoref.scoring.scores import Scores

_TITLES = {
    "mentions": "Mentions",
    "muc": "MUC",
    "b_cubed": "B³",
    "ceaf_m": "CEAF-m",
    "ceaf_e": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
    "conll": "CoNLL",
    "relations": "Relations",
}


def tables(scores: Scores) -> list[list[list[str]]]:
    """The scores in percent, then each group's F1 if there are groups. A table's first row is its header."""
    f1s = _f1s(scores)
    overall = [["", "Precision", "Recall", "F1"]]
    for name, f1 in f1s.items():
        parts = [f"{part * 100:.2f}" for part in scores.metrics[name][:2]] if name in scores.metrics else ["", ""]
        overall.append([_TITLES[name], *parts, f1 + _interval(scores, name)])
    if not scores.groups:
        return [overall]
    grouped = [[f"F1 by {scores.settings.by}", "Documents", *(_TITLES[name] for name in f1s)]]
    for value, group in scores.groups.items():
        cells = _f1s(group)
        cells["conll"] += _interval(group, "conll")
        grouped.append([value, f"{group.documents:,}", *(cells.get(name, "") for name in f1s)])
    return [overall, grouped]


def caption(scores: Scores) -> str:
    return f"{scores.documents:,} document{'s' * (scores.documents != 1)}: {scores.settings}"


def as_text(scores: Scores) -> str:
    blocks = []
    for table in tables(scores):
        first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
        lines = ["  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]).rstrip() for row in table]
        blocks.append("\n".join(lines))
    return "\n\n".join([*blocks, caption(scores)])


def _f1s(scores: Scores) -> dict[str, str]:
    f1s = {name: score.f1 for name, score in scores.metrics.items()} | {"conll": scores.conll}
    return {name: f"{f1s[name] * 100:.2f}" for name in _TITLES if name in f1s}


def _interval(scores: Scores, name: str) -> str:
    bounds = scores.intervals.get(name)
    return f" ({bounds[0] * 100:.2f}–{bounds[1] * 100:.2f})" if bounds else ""
