import pytest

import vietcoref
from vietcoref import Document, Entity, Mention, Relation


@pytest.fixture
def read(tmp_path):
    """Read this content as a file of this name."""

    def reading(name, content, format=None, **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(vietcoref.read(path, format, **options))

    return reading


@pytest.fixture
def wordings():
    return lambda document: [[mention.text for mention in entity.mentions] for entity in document.entities]


@pytest.fixture
def family():
    text = "Mẹ của Lan sống ở Huế.\nBà và Lan dạy toán. Họ rất vui."
    entities = (
        Entity((Mention(0, 10, kind="plain"), Mention(23, 25, kind="plain")), "person"),
        Entity((Mention(7, 10, kind="name"), Mention(29, 32, kind="name")), "person"),
        Entity((Mention(18, 21, kind="name"),), "location"),
        Entity((Mention(43, 45, kind="plain"),), "group", members=(0, 1)),
    )
    return Document(text, entities, (Relation("LOCATED", 0, 2),), id="nhà", extra={"genre": "narrative"})
