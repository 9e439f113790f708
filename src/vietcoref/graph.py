"""Entities as nodes and relations as edges, over any number of documents."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from vietcoref.document import Document, Entity, EntityType, RelationType, Span
from vietcoref.names import is_full_name, name_words
from vietcoref.text import tokenize
from vietcoref.text.spelling import tidy

if TYPE_CHECKING:
    import networkx

LIST_SEPARATOR = " | "


@dataclass(slots=True, eq=False)
class Node:
    """`label` is the name, or for an unnamed entity its longest mention. `aliases` are its names as written."""

    id: str
    label: str
    name: str | None
    type: EntityType | None
    aliases: list[str] = field(default_factory=list)
    documents: list[str] = field(default_factory=list)
    members: list["Node"] = field(default_factory=list, repr=False)


@dataclass(frozen=True, slots=True)
class Edge:
    """`evidence` is the sentence that shows the relation, which stands at `span` in `document`."""

    head: Node
    type: RelationType
    tail: Node
    confidence: float
    document: str
    evidence: str
    span: Span | None


class Graph:
    """Holds every entity that has a name or takes part in a relation, and the groups of which they are members.

    Documents share no node unless `merge` is set, which joins entities of one type and one full name.
    """

    def __init__(self, documents: Iterable[Document] = (), *, merge: bool = False) -> None:
        self.edges: list[Edge] = []
        self._nodes: dict[Hashable, Node] = {}
        self._merge = merge
        self._documents = 0
        for document in documents:
            self.add(document)

    @property
    def nodes(self) -> list[Node]:
        return list(self._nodes.values())

    def add(self, document: Document) -> None:
        self._documents += 1
        source = str(self._documents if document.id is None else document.id)
        entities, relations = document.entities, document.relations or ()
        shown = {end for relation in relations for end in (relation.head, relation.tail)}
        shown |= {at for at, entity in enumerate(entities) if entity.name}
        shown |= {at for at, entity in enumerate(entities) if shown.intersection(entity.members or ())}
        nodes = {at: self._node(entities[at], at, source) for at in sorted(shown)}
        for at, node in nodes.items():
            _extend(node.members, [nodes[member] for member in entities[at].members or () if member in nodes])
        for relation in relations:
            head, tail, span = nodes[relation.head], nodes[relation.tail], relation.evidence
            if head is not tail:
                confidence = 1.0 if relation.confidence is None else float(relation.confidence)
                evidence = document.text[slice(*span)] if span else ""
                self.edges.append(Edge(head, relation.type, tail, confidence, source, evidence, span))

    def to_networkx(self) -> "networkx.MultiDiGraph[str]":
        """Lists are joined by ` | `, since GraphML has none."""
        import networkx

        graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
        for node in self._nodes.values():
            graph.add_node(node.id, **node_fields(node))
        for number, edge in enumerate(self.edges):
            graph.add_edge(edge.head.id, edge.tail.id, f"e{number}", label=edge.type, **edge_fields(edge))
        return graph

    def _node(self, entity: Entity, position: int, source: str) -> Node:
        key: Hashable = (self._documents, position)
        if self._merge and entity.name:
            tokens = tokenize(entity.name)
            words = name_words(tokens, range(len(tokens)))
            if is_full_name(words, entity.type):
                key = (entity.type, *words)
        if key not in self._nodes:
            described = [m for m in entity.mentions if m.kind != "attribute"] or entity.mentions
            label = entity.name or max((tidy(mention.text) for mention in described), key=len)
            self._nodes[key] = Node(f"n{len(self._nodes)}", label, entity.name, entity.type)
        node = self._nodes[key]
        _extend(node.aliases, [tidy(mention.text) for mention in entity.mentions if mention.kind == "name"])
        if node.documents[-1:] != [source]:
            node.documents.append(source)
        return node


def node_fields(node: Node) -> dict[str, str]:
    return {
        "label": node.label,
        "name": node.name or "",
        "type": node.type or "",
        "aliases": LIST_SEPARATOR.join(node.aliases),
        "document": LIST_SEPARATOR.join(node.documents),
        "members": LIST_SEPARATOR.join(member.id for member in node.members),
    }


def edge_fields(edge: Edge) -> dict[str, Any]:
    return {"relation": edge.type, "confidence": edge.confidence, "evidence": edge.evidence, "document": edge.document}


def _extend(items: list[Any], more: Iterable[Any]) -> None:
    items[:] = dict.fromkeys([*items, *more])
