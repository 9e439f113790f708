"""SACR, the indexed text and the HTML page, which mark mentions inside the text."""

from html.parser import HTMLParser

import pytest

import vietcoref
from vietcoref import Document, InputError, Mention
from vietcoref.formats import WRITERS


def test_sacr_as_the_narrative_paper_writes_it(read, wordings):
    (document,) = read("a.sacr", "{M1 Mẹ của {M2 tôi}} dậy sớm.\r\n{M1 Bà} nấu cơm.\\nRồi\r\n\r\n\r\n{M2 tôi} ăn.\r\n")
    assert (document.id, document.text) == ("a", "Mẹ của tôi dậy sớm. Bà nấu cơm.\nRồi\n\ntôi ăn.")
    assert wordings(document) == [["Mẹ của tôi", "Bà"], ["tôi", "tôi"]]


def test_sacr_keeps_chain_names_and_properties(read):
    marked = '{Lan:function="s {subject}",head="0" Bà Lan} đến.'
    (document,) = read("a.sacr", f"#textid:tin\n\n{marked}\n\n#COLOR:Lan=hsl(25, 100%, 80%)\n#TOKENIZATION-TYPE:1\n")
    assert (document.id, document.text) == ("tin", "Bà Lan đến.")
    assert WRITERS["sacr"].render(document, 1) == f"#textid:tin\n\n{marked}\n\n#TOKENIZATION-TYPE:3\n"


@pytest.mark.parametrize(
    ("content", "reason"),
    [("a\n{M1 b\n\nc}", "line 2: {M1 is not closed"), ("a\nb\nc}", "line 3: a }"), ("{M1}", "line 1: a {")],
)
def test_a_stray_brace_is_named_by_its_line(read, content, reason):
    with pytest.raises(InputError, match=reason):
        read("a.sacr", content)


def test_real_sacr_exports_give_a_mention_for_each_brace(data):
    for path in sorted((data / "formats/sacr").glob("*.sacr")):
        (document,) = vietcoref.read(path)
        assert len(document.mentions) == path.read_text("utf-8").count("{")
        assert not set(document.text) & set("{}#")


@pytest.mark.parametrize(
    "layout", ["{}\n{}\n", "{}\r\n\r\ngold_clusters = {}", "Input: {} Output: {}", "Input: {}\nOutput: {}\n\n"]
)
def test_indexed_text_with_its_tuples(read, wordings, layout):
    content = layout.format("[Em]#1 quý [bạn của [em]#3]#2 [17]. [Nam]#4 và [bạn]#5.", "[(1, 3), (2, 5,)]")
    (document,) = read("a.txt", content, "indexed")
    assert document.text.strip() == "Em quý bạn của em [17]. Nam và bạn."
    assert wordings(document) == [["Em", "em"], ["bạn của em", "bạn"], ["Nam"]]


def test_indexed_text_is_written_as_in_the_paper(family):
    text, clusters = WRITERS["indexed"].render(family, 1).rstrip().rsplit("\n", 1)
    assert text.startswith("[Mẹ của [Lan]#2]#1 sống ở [Huế]#3.\n[Bà]#4 và [Lan]#5")
    assert clusters == "[(1, 4), (2, 5), (3,), (6,)]"


@pytest.mark.parametrize("content", ["[a]#1\n[(1, 2)]", "[a]#1 [b]#2\n[(1, 2), (2)]", "[a]#1 [b]#1", "a]#1"])
def test_indexed_text_that_disagrees_with_itself_is_refused(read, content):
    with pytest.raises(InputError, match="line 1"):
        read("a.indexed", content)


class Page(HTMLParser):
    """The tags and attributes of a page, and the text that each entity's marks cover."""

    def __init__(self, html):
        super().__init__()
        self.names, self.covered, self._open = set(), {}, []
        self.feed(html.partition("<aside>")[0])

    def handle_starttag(self, tag, attributes):
        self.names |= {tag, *dict(attributes)}
        if tag in ("span", "sub"):
            self._open.append(dict(attributes).get("data-entity"))

    def handle_endtag(self, tag):
        if tag in ("span", "sub"):
            self._open.pop()

    def handle_data(self, text):
        for entity in self._open if None not in self._open else ():
            self.covered[entity] = self.covered.get(entity, "") + text


def test_the_page_shows_markup_as_text_and_crossing_mentions_whole(tmp_path):
    text = '<b>" onclick="x</b> & Lan'
    document = Document(text, id="<img src=x>").with_clusters([[Mention(0, 15)], [Mention(5, 25)]])
    vietcoref.write(document, tmp_path / "a.html")
    page = Page((tmp_path / "a.html").read_text("utf-8"))
    assert page.covered == {"1": text[:15], "2": text[5:]}
    assert not page.names & {"b", "img", "onclick", "script", "link", "src", "href"}
