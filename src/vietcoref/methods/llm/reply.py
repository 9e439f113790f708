"""From whatever a model says to clusters of mention numbers."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from vietcoref.errors import VietcorefError

Clusters = list[list[int]]

_CHATTER = 2000  # characters that may follow the text when it is written again
_NUMBER = r"""["']?#?[0-9]{1,9}+["']?"""
_GROUP = re.compile(rf"[(\[{{]\s*+(?:{_NUMBER}\s*+(?:,\s*+|(?=[)\]}}])))++[)\]}}]")
_LIST = re.compile(
    rf"\[\s*+(?:{_NUMBER}\s*+,\s*+)*+{_GROUP.pattern}(?:[\s,]*+(?:{_GROUP.pattern}|{_NUMBER}))*+[\s,]*+\]"
)
_LIST_OPENING = re.compile(r"\[\s*+[(\[]\s*+(?:\Z|-?[0-9]++(?!\s+[^\W\d]|\]#))")
_GROUP_OPENING = re.compile(r"[(\[]\s*+#?[0-9]")
_JSON_OBJECT = re.compile(r'\{\s*+"')
_AS_ASKED = re.compile(r"\[\s*+(?:\([0-9,\s]++\)[\s,]*+)*+\]")
_EMPTY = re.compile(r"""(?:```\w*+|Output:|\{\s*+"\w++"\s*+:|\s)*+\[\s*+\][\s}`.]*+""")
# A remark beside a tuple, as in code. One that holds a list is a Markdown heading.
_COMMENT = re.compile(r"(?<=[\s,])(?:#(?![0-9])|//)[^\n\[\]]{0,200}+(?!\[)")
_REASONING_OPENS = re.compile(r"<(?:think|thinking|reasoning)>|\[THINK\]")
_REASONING_CLOSES = re.compile(r"</(?:think|thinking|reasoning)>|\[/THINK\]")
_INPUT = re.compile(r"^Input:[ \t]*+", re.MULTILINE)
# `[mention]#3` as in the prompt, or `{M3 mention}` as in the paper's corpus.
_MARK = re.compile(r"(?P<opens>\[|\{(?P<before>\w++)\s)|\]#(?P<after>\w++)|[\]}]")
_LABEL = re.compile(rf"{_MARK.pattern}|\s")
_AROUND_GROUP = re.compile(r"""[\s,;.`*"'{}\[\]-]*+(?:[^:]{1,80}:[\s*`]*+|[0-9]++\.\s*+)?[\s,;.`*{}\[\]]*+""")


class ReplyError(VietcorefError):
    """A model's reply does not say which mentions belong together."""


class Reading(NamedTuple):
    clusters: Clusters
    was_cleaned: bool


def read_reply(reply: str, marked: str, mentions: int) -> Reading:
    """The clusters in a reply to the `marked` text, or a `ReplyError` that says what is wrong with it."""
    answer = _answer_part(reply, marked)
    clusters = [] if _EMPTY.fullmatch(answer) else _clusters_in(answer, marked)
    uses = Counter(number for cluster in clusters for number in cluster)
    if unknown := [number for number in uses if not 1 <= number <= mentions]:
        raise ReplyError(f"it names #{unknown[0]}, but the mentions run from #1 to #{mentions}")
    if repeated := [number for number, count in uses.items() if count > 1]:
        raise ReplyError(f"it names #{repeated[0]} more than once")
    return Reading(clusters, not _AS_ASKED.fullmatch(reply.strip()))


def _answer_part(reply: str, marked: str) -> str:
    """The reply without its reasoning, and without examples that it repeats or makes up."""
    answer = _REASONING_CLOSES.split(reply)[-1]
    if _REASONING_OPENS.search(answer):
        raise ReplyError("it is cut off while reasoning")
    opening, *inputs = _INPUT.split(answer)
    ours = _LABEL.sub("", marked)[:40]
    return "\n".join([opening, *(section for section in inputs if _LABEL.sub("", section).startswith(ours))])


def _clusters_in(answer: str, marked: str) -> Clusters:
    uncommented = _COMMENT.sub("", answer)
    lists = list(_LIST.finditer(uncommented))
    if _LIST_OPENING.search(uncommented, lists[-1].end() if lists else 0):
        raise ReplyError("its list is cut off, or holds something other than numbers")
    clusters = _final([_list(found[0]) for found in lists]) or _relabelled(answer, marked) or _loose(uncommented)
    if not clusters:
        raise ReplyError("it holds no list of tuples")
    return clusters


def _list(listing: str) -> Clusters:
    inside = listing[1:-1]
    return [*map(_numbers, _GROUP.findall(inside)), *([number] for number in _numbers(_GROUP.sub("", inside)))]


def _final(lists: list[Clusters]) -> Clusters:
    """A later list corrects an earlier one, unless it only quotes part of it or goes on from it."""
    final: Clusters = []
    used: set[int] = set()
    quotable: set[tuple[int, ...]] = set()
    for clusters in lists:
        numbers = {number for cluster in clusters for number in cluster}
        if quotable.issuperset(map(tuple, clusters)):
            continue
        if not used.isdisjoint(numbers):
            final, used, quotable = [], set(), set()
        final += clusters
        used |= numbers
        quotable.update(map(tuple, clusters))
    return final


def _relabelled(answer: str, marked: str) -> Clusters:
    """The text again, with one label an entity. With a label for each mention it is only an echo."""
    asked = _marks(marked)
    answered = _marks(answer[-2 * len(marked) - _CHATTER :])[-len(asked) :]
    if [text for text, _ in answered] != [text for text, _ in asked]:
        return []
    clusters = defaultdict(list)
    for number, (_, label) in enumerate(answered, 1):
        clusters[label].append(number)
    return list(clusters.values()) if len(clusters) < len(asked) else []


def _marks(text: str) -> list[tuple[str, str]]:
    """The words and the label of each marked mention, in reading order."""
    opened, marks = [], []
    for mark in _MARK.finditer(text):
        if mark["opens"]:
            opened.append(mark)
        elif opened:
            opening = opened.pop()
            if label := opening["before"] or mark["after"]:
                marks.append((opening.start(), _LABEL.sub("", text[opening.end() : mark.start()]), label))
    return [(words, label) for _, words, label in sorted(marks)]


def _loose(answer: str) -> Clusters:
    """Tuples with no list around them: in a row, a line each, or as values in JSON. Never those in a sentence."""
    if any(answer.count(opening) > answer.count(closing) for opening, closing in ("[]", "{}")):
        raise ReplyError("it is cut off")
    if re.fullmatch(r"\[[^\[(]*+", answer.strip()):
        return []  # `[1, 2, 3]` may be one cluster, or every mention alone
    leftovers = (_GROUP.sub("", line) for line in answer.splitlines() if _GROUP_OPENING.search(line))
    is_json = _JSON_OBJECT.search(answer) and not _GROUP_OPENING.search(_GROUP.sub("", answer))
    is_listing = is_json or all(map(_AROUND_GROUP.fullmatch, leftovers))
    clusters = list(map(_numbers, _GROUP.findall(answer))) if is_listing else []
    return clusters if any(len(cluster) > 1 for cluster in clusters) else []


def _numbers(text: str) -> list[int]:
    return list(map(int, re.findall("[0-9]+", text)))
