"""Build one graph from several texts, with one node for each full name."""

import vietcoref

texts = [
    "Ông Phạm Đức Long là giám đốc Bệnh viện Hòa Bình. Ông quê ở Nam Định.",
    "Bà Vũ Thị Mai là vợ của ông Phạm Đức Long. Bà ấy đang sống tại Hà Nội.",
]
graph = vietcoref.Graph(vietcoref.load().resolve_many(texts), merge=True)

for edge in graph.edges:
    print(edge.head.label, edge.type, edge.tail.label, f"({edge.confidence:.2f}): {edge.evidence}")
