import pytest
from marking import chains_of, marked

from vietcoref import Document, Entity, InputError, Mention, Relation
from vietcoref.document import MAX_CHARACTERS
from vietcoref.people import people_only


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"entities": (Entity((Mention(2, 9),)),)}, "2-9 is empty or outside"),
        ({"entities": (Entity((Mention(1, 1),)),)}, "1-1 is empty or outside"),
        ({"entities": (Entity(()),)}, "no mentions"),
        ({"entities": (Entity((Mention(0, 3),), members=(4,)),)}, "entity 4"),
        ({"relations": (Relation("LOCATED", 0, 1),)}, "entity 0"),
    ],
)
def test_a_document_refuses_what_points_nowhere(fields, message):
    with pytest.raises(InputError, match=message):
        Document("Lan", **fields)


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit"):
        Document("a" * (MAX_CHARACTERS + 1))


def test_the_people_scheme_nests_only_after_cua_and_renumbers():
    document = marked(
        "Ở {L1* Huế}, {P2 mẹ {P3 tôi}} gặp {P4 bạn của {P3 tôi}}. {G5 Họ} vui.",
        members={"G5": ["P2", "P4"]},
        relations=["P2 LOCATED L1", "P3 PERSONAL-SOCIAL P4"],
    )
    people = people_only(document)
    assert chains_of(people) == [["mẹ tôi"], ["tôi"], ["bạn của tôi"], ["Họ"]]
    assert people.entities[3].members == (0, 2)
    assert people.relations == (Relation("PERSONAL-SOCIAL", 1, 2),)
