"""Coreference resolution for Vietnamese.

doc = vietcoref.load().resolve("Bà Lan sống ở Huế. Bà ấy dạy toán.")
"""

from vietcoref.document import Document, Entity, Mention, Relation, Span
from vietcoref.errors import InputError, MissingExtraError, ModelError, VietcorefError
from vietcoref.resolver import Resolver, load

__all__ = [
    "Document",
    "Entity",
    "InputError",
    "Mention",
    "MissingExtraError",
    "ModelError",
    "Relation",
    "Resolver",
    "Span",
    "VietcorefError",
    "load",
]
