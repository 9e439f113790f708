from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from marking import marked

from vietcoref import Document, Edit, InputError, Rewritten


@st.composite
def rewritings(draw):
    text = draw(st.text("ab ", min_size=1, max_size=30))
    cuts = sorted(draw(st.sets(st.integers(0, len(text)))))
    spans = [span for span in pairwise(cuts) if draw(st.booleans())]
    return Rewritten(Document(text), tuple(Edit(*span, draw(st.text("XY", min_size=1)), 0) for span in spans))


@given(rewritings())
def test_offsets_map_both_ways(rewritten):
    text = rewritten.document.text
    for offset, character in enumerate(text):
        if not any(edit.start <= offset < edit.end for edit in rewritten.edits):
            assert rewritten.text[rewritten.rewritten_offset(offset)] == character
            assert rewritten.original_offset(rewritten.rewritten_offset(offset)) == offset
    for edit in rewritten.edits:
        start, end = rewritten.rewritten_offset(edit.start), rewritten.rewritten_offset(edit.end)
        assert rewritten.text[start:end] == edit.replacement
        assert {rewritten.original_offset(offset) for offset in range(start, end)} == {edit.start}


@given(rewritings(), st.data())
def test_excerpts_join_up_wherever_they_are_cut(rewritten, data):
    length = len(rewritten.document.text)
    cuts = [0, *sorted(data.draw(st.lists(st.integers(0, length)))), length]
    assert "".join(rewritten.excerpt(*part).text for part in pairwise(cuts)) == rewritten.text


def test_an_excerpt_names_its_entities(resolver):
    rewritten = resolver.rewrite(marked("{P1* Lan} ở {L2* Huế}. {P1 Cô} dạy toán."))
    text, entities = rewritten.excerpt(11, 23)
    assert (text, [entity.name for entity in entities]) == ("Lan dạy toán.", ["Lan"])
    with pytest.raises(InputError, match="outside the text"):
        rewritten.excerpt(11, 99)
