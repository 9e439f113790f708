import csv
import io

import networkx
import pytest
from marking import marked

from vietcoref import Graph
from vietcoref.formats import graphs

PAPER = "Ông Lê Văn Sáu là trợ lý của ông Trần Nguyễn Anh. Ông Sáu quê ở Bến Tre."


def facts(graph):
    return {(frozenset([edge.head.label, edge.tail.label]), edge.type) for edge in graph.edges}


def test_the_papers_example_has_one_node_with_both_relations(resolver):
    graph = Graph([resolver.relations(PAPER)])
    assert [node.name for node in graph.nodes] == ["Lê Văn Sáu", "Trần Nguyễn Anh", "Bến Tre"]
    assert graph.nodes[0].aliases == ["Ông Lê Văn Sáu", "Ông Sáu"]
    assert facts(graph) == {
        (frozenset(["Lê Văn Sáu", "Trần Nguyễn Anh"]), "PERSONAL-SOCIAL"),
        (frozenset(["Lê Văn Sáu", "Bến Tre"]), "LOCATED"),
    }
    assert graph.edges[-1].evidence == "Ông Sáu quê ở Bến Tre."


def test_without_coreference_he_is_two_nodes(resolver):
    graph = Graph([resolver.relations(PAPER, coref=False)])
    assert (frozenset(["Sáu", "Bến Tre"]), "LOCATED") in facts(graph)
    assert {"Lê Văn Sáu", "Sáu"} <= {node.name for node in graph.nodes}


@pytest.mark.parametrize(
    ("one", "other", "merges"),
    [
        ("{P1* ông Lê Văn Hoà}", "{P1* Lê Văn Hòa}", True),
        ("{O1* Bộ Y tế}", "{O1* bộ Y tế}", True),
        ("{P1* Barack Obama}", "{P1* ông Barack Obama}", True),
        ("{P1* chị Lan}", "{P1* chị Lan}", False),
        ("{P1* Thu Hà}", "{P1* Thu Hà}", False),
        ("{P1* ông Trần Văn H}", "{P1* ông Trần Văn H}", False),
        ("{P1 người lái xe}", "{P1 người lái xe}", False),
        ("{P1* Lê Lợi}", "{L1* Lê Lợi}", False),
    ],
)
def test_only_full_names_merge_and_only_when_asked(resolver, one, other, merges):
    documents = [
        resolver.describe(marked(f"Có {mention} ở {{L2* Huế}}.", relations=[f"{mention[1:3]} LOCATED L2"], id=name))
        for name, mention in (("a", one), ("b", other))
    ]
    assert len(Graph(documents).nodes) == 4
    merged = Graph(documents, merge=True)
    assert (merged.edges[0].head is merged.edges[1].head) is merges
    assert merged.edges[0].tail.documents == ["a", "b"]


def test_markup_and_formulas_stay_text(resolver):
    document = marked("{O1* =A1<b>&\x01} ở {L2* Huế}.", relations=["O1 LOCATED L2"], id="a")
    graph = Graph([resolver.describe(document)])
    opened = networkx.parse_graphml("".join(graphs.graphml(graph)))
    assert opened.nodes["n0"]["name"] == "=A1<b>&\ufffd"
    assert opened.edges["n0", "n1"]["relation"] == "LOCATED"
    (row,) = csv.DictReader(io.StringIO("".join(graphs.csv(graph)).removeprefix("\ufeff")))
    assert (row["head"], row["tail"], row["document"]) == ("'=A1<b>&\x01", "Huế", "a")
