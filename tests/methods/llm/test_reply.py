import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vietcoref.methods.llm.reply import ReplyError, read_reply

MARKED = "[Lan]#1 thăm [mẹ của [cô]#3]#2. [Bà]#4 có [2 con mèo]#5."
CLUSTERS = [[1, 3], [2, 4]]


def links(reply):
    return sorted(cluster for cluster in read_reply(reply, MARKED, 5).clusters if len(cluster) > 1)


@pytest.mark.parametrize("reply", ["[(1, 3), (2, 4), (5,)]", " [(1,3),\n(2,4),(5)]\n", "[(1, 3), (2, 4)]"])
def test_a_list_of_tuples_is_usable_as_it_came(reply):
    assert links(reply) == CLUSTERS
    assert not read_reply(reply, MARKED, 5).was_cleaned


@pytest.mark.parametrize(
    "reply",
    [
        "Sure! Here are the clusters:\n[(1, 3), (2, 4)]\nLet me know if you need more.",
        "Output: [(1, 3), (2, 4), 5]",
        "```python\ngold_clusters = [\n  (1, 3),  # Lan, 30 tuổi (cô)\n  (2, 4),  # mẹ\n]\n```",
        "Done.\n### Output: [(1, 3), (2, 4)]",
        "[[1, 3], [2, 4], [5]]",
        '```json\n{"clusters": [["1", "3"], ["2", "4"]]}\n```',
        '{"Lan": [1, 3], "mẹ": [2, 4]}',
        '[{"entity": "Lan", "mentions": [1, 3]}, {"entity": "mẹ", "mentions": [2, 4]}]',
        "[(#1, #3), (#2, #4)]",
        "(1, 3), (2, 4), (5,)",
        "The groups:\n- **Lan**: (1, 3)\n- Her mother: (2, 4)",
        "[(1, 3)]\n[(2, 4)]",
        "<think>Maybe [(1, 4), (2, 3)]? Or [(9,</think>\n[(1, 3), (2, 4)]",
        "Maybe [(1, 4)].</think>[(1, 3), (2, 4)]",
        "At first I took [(1, 4), (2, 3)], but no. Final answer: [(1, 3), (2, 4)]",
        "[(1, 3), (2, 4)]\nHere [(1, 3)] is Lan.",
        "[(1, 3), (2, 4)]\n\nInput: [Nam]#1 gặp [Hà]#2.\nOutput: [(1, 2)]",
        f"Input: [Nam]#1 gặp [Hà]#2.\nOutput: [(1, 2)]\n\nInput: {MARKED}\nOutput: [(1, 3), (2, 4)]",
        f"{MARKED}\n[(1, 3), (2, 4)]",
        "[Lan]#1 thăm [mẹ của [cô]#1]#2. [Bà]#2 có [2 con mèo]#3.",
        f"Input: {MARKED}\nOutput: {{M1 Lan}} thăm {{M2 mẹ của {{M1 cô}}}}. {{M2 Bà}} có {{M3 2 con mèo}}.",
    ],
)
def test_other_shapes_are_cleaned_up(reply):
    assert links(reply) == CLUSTERS
    assert read_reply(reply, MARKED, 5).was_cleaned


@pytest.mark.parametrize("reply", ["[]", "```json\n[]\n```", '{"clusters": []}'])
def test_an_empty_list_alone_says_that_nothing_corefers(reply):
    assert links(reply) == []


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("", "no list"),
        ("I cannot help with that [1].", "no list"),
        ("Sorry, the best I can give is [].", "no list"),
        ("Mentions (1, 2) are not the same person.", "no list"),
        ("[1, 2, 3, 4, 5]", "no list"),
        ('[("Lan", "cô"), ("mẹ", "Bà")]', "no list"),
        (MARKED, "no list"),
        ("[Lan]#1 thăm [mẹ của [cô]#1]#2.", "no list"),
        ("[(1, 3), (2, 4", "cut off"),
        ("[(1, 3), (2, 4)", "cut off"),
        ("(1, 3), (2, ", "no list"),
        ("[[1, 3], [2, 4]", "cut off"),
        ('{"Lan": [1, 3], "mẹ": [2', "cut off"),
        ("Draft: [(1, 4)]. Final: [(1, 3), (2,", "cut off"),
        ("<think>It is [(1, 3), (2, 4)], but wait", "cut off"),
        ("[(1, 3),\n(2-4)]", "other than numbers"),
        ("[(1, 3), (-2, 4)]", "other than numbers"),
        ("[(1, 3), (3, 4)]", "#3 more than once"),
        ("[(1, 1)]", "#1 more than once"),
        ("[(1, 6)]", "names #6"),
        ("[(0, 2)]", "names #0"),
    ],
)
def test_a_reply_that_says_too_little_is_refused(reply, fault):
    with pytest.raises(ReplyError, match=fault):
        read_reply(reply, MARKED, 5)


@given(st.text('[](){},#12 9\n"a:', max_size=30))
def test_any_reply_is_refused_or_names_each_mention_at_most_once(reply):
    with contextlib.suppress(ReplyError):
        numbers = [number for cluster in read_reply(reply, MARKED, 5).clusters for number in cluster]
        assert len(numbers) == len(set(numbers)) and set(numbers) <= {1, 2, 3, 4, 5}
