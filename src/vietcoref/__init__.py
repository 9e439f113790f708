"""Coreference resolution for Vietnamese.

doc = vietcoref.load().resolve("Bà Lan sống ở Huế. Bà ấy dạy toán.")
"""

import os

# Unless this is set before it loads, ONNX Runtime stores a device id and reports to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

from vietcoref.document import Document, Entity, Mention, Relation, Span
from vietcoref.errors import InputError, MissingExtraError, ModelError, VietcorefError
from vietcoref.formats import read, write
from vietcoref.graph import Edge, Graph, Node
from vietcoref.methods.llm import LLM
from vietcoref.methods.projection import Projection
from vietcoref.resolver import Resolver, load
from vietcoref.rewriting import Edit, Excerpt, Rewritten

__all__ = [
    "LLM",
    "Document",
    "Edge",
    "Edit",
    "Entity",
    "Excerpt",
    "Graph",
    "InputError",
    "Mention",
    "MissingExtraError",
    "ModelError",
    "Node",
    "Projection",
    "Relation",
    "Resolver",
    "Rewritten",
    "Span",
    "VietcorefError",
    "load",
    "read",
    "write",
]
