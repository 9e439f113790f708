import json

import pytest

import vietcoref
from vietcoref import InputError, Relation


def export(*relations):
    spans = [(9, "PER", 0, 3), (8, "LOC", 6, 9), (7, "Pronoun", 11, 13), (6, "PER", 15, 17)]
    return json.dumps(
        {
            "text": "Lan ở Huế. Cô, cô.",
            "entities": [dict(zip(("id", "label", "start_offset", "end_offset"), s, strict=True)) for s in spans],
            "relations": [{"from_id": head, "to_id": tail, "type": type} for head, tail, type in relations],
        }
    )


def test_links_join_mentions_in_any_direction_and_other_relations_stay_relations(read, wordings):
    (document,) = read("a.jsonl", export((6, 7, "COREF"), (9, 7, "coreference"), (6, 8, "located")), "doccano")
    assert wordings(document) == [["Lan", "Cô", "cô"], ["Huế"]]
    assert [entity.type for entity in document.entities] == ["person", "location"]
    assert document.relations == (Relation("LOCATED", 0, 1),)


@pytest.mark.parametrize(("relation", "reason"), [((9, 8, "born_in"), "'born_in' is neither"), ((9, 5, "COREF"), "5")])
def test_an_unknown_relation_is_not_taken_for_a_link(read, relation, reason):
    with pytest.raises(InputError, match=f"line 1: .*{reason}"):
        read("a.jsonl", export(relation), "doccano")


def test_a_real_export_keeps_every_span_and_link(data):
    path = data / "formats/doccano.jsonl"
    for line, document in zip(path.read_text("utf-8").splitlines(), vietcoref.read(path, "doccano"), strict=True):
        record, owners = json.loads(line), {mention.span: entity for mention, entity in document.mentions}
        owner = {span["id"]: owners[span["start_offset"], span["end_offset"]] for span in record["entities"]}
        assert all(owner[link["from_id"]] == owner[link["to_id"]] for link in record["relations"])
        assert len(document.entities) >= len(record["entities"]) - len(record["relations"])
