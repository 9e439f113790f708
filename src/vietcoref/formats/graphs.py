"""A relation graph as a table to read, as CSV and as GraphML."""

import io
import re
from collections.abc import Iterator
from itertools import groupby

from vietcoref.formats.cells import csv_header, csv_row
from vietcoref.graph import Graph, edge_fields, node_fields
from vietcoref.text.spelling import tidy

_NODE_COLUMNS = ("type", "aliases")
_CSV_COLUMNS = (
    *("head", "relation", "tail", "confidence", "evidence", "document"),
    *(f"{end}_{column}" for end in ("head", "tail") for column in ("id", *_NODE_COLUMNS)),
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def table(graph: Graph) -> Iterator[str]:
    """Each relation on a line under its document, with its evidence below; then the groups."""
    for document, group in groupby(graph.edges, key=lambda edge: edge.document):
        edges = list(group)
        head_width, tail_width = max(len(e.head.label) for e in edges), max(len(e.tail.label) for e in edges)
        yield f"{document}\n"
        for evidence, shown in groupby(edges, key=lambda edge: edge.evidence):
            for edge in shown:
                head, tail = edge.head.label.ljust(head_width), edge.tail.label.ljust(tail_width)
                yield f"  {head}  {edge.type:15}  {tail}  {edge.confidence:.2f}\n"
            if evidence:
                yield f"      {tidy(evidence)}\n"
    if not graph.edges:
        yield "No relations found.\n"
    if groups := [node for node in graph.nodes if node.members]:
        yield "Groups\n"
        for node in groups:
            yield f"  {node.label} ({node.documents[0]}): {', '.join(member.label for member in node.members)}\n"


def csv(graph: Graph) -> Iterator[str]:
    yield csv_header(_CSV_COLUMNS)
    for edge in graph.edges:
        cells = edge_fields(edge)
        for end, node in (("head", edge.head), ("tail", edge.tail)):
            cells |= {end: node.label, f"{end}_id": node.id}
            cells |= {f"{end}_{column}": node_fields(node)[column] for column in _NODE_COLUMNS}
        yield csv_row(cells[column] for column in _CSV_COLUMNS)


def graphml(graph: Graph) -> Iterator[str]:
    import networkx

    written = io.BytesIO()
    networkx.write_graphml_xml(graph.to_networkx(), written)
    yield _NOT_XML.sub("\ufffd", written.getvalue().decode())
