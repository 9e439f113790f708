from string import ascii_lowercase

import pytest

from vietcoref import Document, Entity, Mention


@pytest.fixture(scope="session")
def lettered():
    """`lettered("ab c")` has the clusters {a, b} and {c} over the text `a b c … z`."""

    def build(clusters, id=None, relations=None, **extra):
        text = " ".join(ascii_lowercase)
        entities = [tuple(Mention(text.index(m), text.index(m) + 1) for m in cluster) for cluster in clusters.split()]
        return Document(text, tuple(map(Entity, entities)), relations, id, labelled=True, extra=extra)

    return build
