import tempfile
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import vietcoref
from vietcoref import Document, InputError, Mention, scoring
from vietcoref.formats.letters import Letters
from vietcoref.text import tokenize

pytestmark = pytest.mark.filterwarnings("ignore:the format has no place")

KEEP_THE_TEXT = ["json", "jsonl", "table", "word-csv", "indexed", "conllu", "doccano"]
FORMATS = [*KEEP_THE_TEXT, "sacr", "conll"]
WORDS = [
    "Lan",
    "bà",
    "ấy",
    unicodedata.normalize("NFD", "Nguyễn"),
    "😀",
    ".",
    ",",
    ";",
    '"',
    "'",
    "-",
    "=",
    "#",
    "|",
    "(",
]
GAPS = [" ", " ", " ", "  ", "\n", "\n\n", "\r\n", "\t", "_", "\u00a0", " \u200b"]


def round_trip(documents, format):
    with tempfile.TemporaryDirectory() as folder:
        vietcoref.write(documents, Path(folder, "out"), format)
        return list(vietcoref.read(Path(folder, "out"), format))


def clusters(document):
    letters = Letters(document.text)
    return sorted(sorted(letters.within(*mention.span) for mention in entity.mentions) for entity in document.entities)


@st.composite
def documents(draw):
    """Awkward text, with mentions that nest but do not cross."""
    pieces = draw(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS)), min_size=1, max_size=20))
    text = draw(st.sampled_from(["", " ", "\n"])) + "".join(word + gap for word, gap in pieces)
    tokens, spans = tokenize(text), {}
    positions = st.integers(0, len(tokens) - 1)
    for one, other, entity in draw(st.lists(st.tuples(positions, positions, st.integers(0, 2)), max_size=8)):
        span = tokens.span(min(one, other), max(one, other))
        if all(span.contains(s) or s.contains(span) or s.end <= span.start or span.end <= s.start for s in spans):
            spans[span] = entity
    return Document(text).with_clusters([Mention(*s) for s in spans if spans[s] == entity] for entity in range(3))


@pytest.mark.parametrize("format", FORMATS)
@given(st.lists(documents(), min_size=1, max_size=3))
def test_every_mention_and_cluster_comes_back(format, written):
    back = round_trip(written, format)
    assert list(map(clusters, back)) == list(map(clusters, written))
    if format in KEEP_THE_TEXT:
        assert [(d.text, [m.span for m, _ in d.mentions]) for d in back] == [
            (d.text, [m.span for m, _ in d.mentions]) for d in written
        ]


@pytest.mark.parametrize("format", FORMATS)
@given(st.text("ab [{]}#1\\n\n", min_size=1, max_size=12), st.data())
def test_any_spans_come_back_or_are_refused(format, text, data):
    edges = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    spans = data.draw(st.lists(st.lists(edges, min_size=1, max_size=2), max_size=2))
    document = Document(text, id="odd").with_clusters([Mention(*span) for span in cluster] for cluster in spans)
    with tempfile.TemporaryDirectory() as folder:
        try:
            vietcoref.write(document, Path(folder, "out"), format)
        except InputError as error:
            assert str(error).startswith(f"document 'odd': {format} cannot hold")
            assert not list(Path(folder).iterdir())
        else:
            assert list(map(clusters, vietcoref.read(Path(folder, "out"), format))) == [clusters(document)]


@pytest.mark.parametrize("format", ["json", "jsonl", "table"])
def test_the_corpus_formats_keep_everything(family, format):
    assert round_trip(family, format) == [family]


def test_conllu_keeps_types_kinds_members_and_fields(family):
    (back,) = round_trip(family, "conllu")
    assert (back.id, back.entities, back.extra["genre"]) == (family.id, family.entities, "narrative")


def test_doccano_keeps_types_and_relations(family):
    (back,) = round_trip(family, "doccano")
    assert [entity.type for entity in back.entities] == ["person", "person", "location", "group"]
    assert (back.id, back.relations, back.extra) == (family.id, family.relations, family.extra)


def test_sacr_keeps_line_breaks_and_fields(family):
    (back,) = round_trip(family, "sacr")
    assert (back.id, back.text, back.extra) == (family.id, family.text, family.extra)


@pytest.mark.parametrize(
    ("format", "text", "spans", "reason"),
    [
        ("sacr", "a {b} c", [[(0, 1)]], "a brace"),
        ("sacr", "C:\\new", [], "a backslash"),
        ("sacr", "a b c", [[(0, 3)], [(2, 5)]], "crossing mentions: 'a b' at 0-3, 'b c' at 2-5"),
        ("indexed", "a b c", [[(0, 3)], [(2, 5)]], "crossing"),
        ("indexed", "a]#2 b", [[(5, 6)]], "its own brackets"),
        ("conll", "a b c", [[(0, 3), (2, 5)]], "crossing mentions of one entity"),
        ("conll", "Đức đến", [[(2, 3)]], "a boundary inside a word: the mention 'c' at 2-3"),
        ("word-csv", "Đức đến", [[(2, 3)]], "a boundary inside a word"),
        ("conllu", " ", [], "without words"),
    ],
)
def test_a_refusal_names_the_document_and_keeps_the_old_file(tmp_path, format, text, spans, reason):
    path = tmp_path / "out"
    path.write_text("earlier")
    document = Document(text, id="x").with_clusters([Mention(*span) for span in cluster] for cluster in spans)
    with pytest.raises(InputError, match=f"document 'x': {format} cannot hold.*{reason}"):
        vietcoref.write(document, path, format)
    assert path.read_text() == "earlier"


def test_labels_that_a_format_has_no_place_for_are_named(family, tmp_path):
    with pytest.warns(match="entity types, mention kinds, group members, relations, as in document 'nhà'"):
        vietcoref.write(family, tmp_path / "out.conll")


@pytest.mark.parametrize("format", FORMATS)
def test_real_files_survive_every_format(data, format):
    real = [
        *vietcoref.read(data / "formats/sacr", "sacr"),
        *vietcoref.read(data / "formats/doccano.jsonl", "doccano"),
        *vietcoref.read(data / "formats/litbank-alice.conll"),
        *vietcoref.read(data / "english/gum/GUM_bio_bernoulli.conllu"),
        *vietcoref.read(data / "corpus/dev.jsonl"),
    ]
    back = round_trip(real, format)
    assert list(map(clusters, back)) == list(map(clusters, real))
    assert scoring.score(real, back).conll == pytest.approx(1)
