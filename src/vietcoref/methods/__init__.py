"""Ways to find and link mentions. They do not import each other; `vietcoref.resolver` joins them."""

from typing import Protocol, runtime_checkable

from vietcoref.document import Document


@runtime_checkable
class Method(Protocol):
    """What `vietcoref.load(method=...)` takes. The neural model does the stages that a method lacks."""

    @property
    def concurrency(self) -> int:
        """How many documents it can usefully work on at once."""

    def link(self, document: Document) -> Document:
        """Group the document's mentions anew."""


@runtime_checkable
class FindingMethod(Method, Protocol):
    def resolve(self, document: Document) -> Document:
        """Find mentions and link them. Entities that the document already has are ignored."""
