"""The page in a real Chromium. Corrections start from a labelled file, so that they do not depend on the model."""

import json
import re
import shutil
import unicodedata

import pytest
from playwright.sync_api import expect, sync_playwright

import vietcoref
from vietcoref.formats.corpus import from_record

expect.set_options(timeout=30_000)

TEXT = "🙂 Bà Lan sống ở Huế. Ông Nam dạy toán.\r\n\r\nMẹ của ông ấy rất khỏe. Cô giáo thích hoa."
RELATION = {"type": "LOCATED", "head": 0, "tail": 1}


def labelled(text=TEXT, **fields):
    def mention(words, kind="plain", **more):
        start = text.index(words := words if words in text else unicodedata.normalize("NFD", words))
        return {"start": start, "end": start + len(words), "kind": kind, **more}

    entities = [
        {"type": "person", "mentions": [mention("Bà Lan", "name")]},
        {"type": "location", "mentions": [mention("Huế", "name")]},
        {"type": "person", "mentions": [mention("Ông Nam", "name"), mention("ông ấy", link_confidence=0.5)]},
        {"type": "person", "mentions": [mention("Mẹ của ông ấy")]},
    ]
    return {"text": text, "entities": entities, **fields}


class Screen:
    """What a user does on the page, and sees there."""

    def __init__(self, page):
        self.page = page
        self.inspector, self.rewritten = page.locator("#inspector"), page.locator("#rewritten")

    def settle(self):
        self.page.wait_for_selector("#workspace:not(.stale)[aria-busy=false]")

    def upload(self, name, content):
        self.page.wait_for_selector("#start")
        self.page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": content})

    def open(self, *records):
        self.upload("tin.jsonl", "\n".join(map(json.dumps, records)).encode())
        self.settle()

    def paste(self, text):
        self.page.wait_for_selector("#start")
        self.page.fill("#draft", text)
        self.page.click("#submit")
        self.settle()

    def mention(self, words):
        return self.page.locator(".mention").filter(has_text=re.compile(f"^{words}$"))

    def entity(self, title):
        return self.page.locator(".entity").filter(has=self.page.locator("b").get_by_text(title, exact=True))

    def choose(self, name):
        self.inspector.get_by_role("button", name=name).first.click()
        self.settle()

    def drag(self, first, last):
        """With the mouse, from the start of one piece of text to the end of another."""
        (left, _, top), (_, right, bottom) = (self.page.evaluate(_FIND, words) for words in (first, last))
        self.page.mouse.move(left + 1, top)
        self.page.mouse.down()
        self.page.mouse.move(right - 1, bottom, steps=3)
        self.page.mouse.up()

    def chains(self):
        marks = self.page.locator(".mention").evaluate_all("all => all.map(m => [m.dataset.entity, m.textContent])")
        return [[text for at, text in marks if at == entity] for entity in dict(marks)]

    def edges(self):
        ends = "edge => [edge.source().data('label'), edge.target().data('label')]"
        return self.page.locator("#graph").evaluate(f"box => box._cyreg.cy.edges().map({ends})")

    def download(self, name, folder):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=name).click()
        download.value.save_as(path := folder / download.value.suggested_filename)
        return list(vietcoref.read(path))


_FIND = """words => {
  const nodes = document.createTreeWalker(document.getElementById("text"), NodeFilter.SHOW_TEXT);
  while (!nodes.nextNode().data.includes(words));
  const range = new Range(), at = nodes.currentNode.data.indexOf(words);
  range.setStart(nodes.currentNode, at);
  range.setEnd(nodes.currentNode, at + words.length);
  const { left, right, top, height } = range.getBoundingClientRect();
  return [left, right, top + height / 2];
}"""


_CORRECT_AT_RANDOM = """async record => {
  const { add, move, remove } = await import("./scripts/corrections.js");
  const { labelsOf } = await import("./scripts/labels.js");
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const steps = [];
  while (steps.length < 600) {
    const last = steps.length % 4 ? steps.at(-1) : { ...labelsOf(record), expected: 5 };
    const from = below(last.entities.length), other = below(last.entities.length + 1);
    const indices = [...last.entities[from].mentions.keys()], to = other === from ? last.entities.length : other;
    const start = 68 + (steps.length % 4);
    const [labels, change] = [
      () => [add(last, { start, end: start + 1 }, to), 1],
      () => [remove(last, from, below(indices.length)), -1],
      () => [move(last, from, indices.slice(below(indices.length)), to), 0],
    ][below(3)]();
    steps.push({ ...labels, expected: last.expected + change });
  }
  return steps;
}"""


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium, args=[only_loopback])


@pytest.fixture
def screen(browser, server):
    """Any script error, breach of the security policy or request to another host fails the test."""
    faults = []
    with browser.new_context(locale="en", permissions=["clipboard-read", "clipboard-write"]) as context:
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", lambda line: "Failed to load resource" in line.text or faults.append(line.text))
        context.on("request", lambda request: server.url in request.url or faults.append(request.url))
        page = context.new_page()
        page.goto(server.url)
        yield Screen(page)
    assert not faults


def test_pasted_text_shows_the_librarys_result_and_markup_stays_text(screen, resolver, tmp_path):
    text = unicodedata.normalize(
        "NFD",
        '👨‍👩‍👧 <img src=x onerror="alert(1)"> Ông Lê Văn Sáu &amp; 𝒜 sống ở Huế.\nMẹ của ông là bà Hoa. </script>',
    )
    screen.paste(text)
    expected = resolver.rewrite(text)
    assert screen.page.text_content("#text") == text
    assert screen.chains() == [[m.text for m in entity.mentions] for entity in expected.document.entities] != []
    assert screen.page.locator("main img").count() == 0
    assert screen.page.locator("ins").all_text_contents() == [edit.replacement for edit in expected.edits]
    assert screen.download("JSON Lines", tmp_path) == [expected.document]
    screen.page.click("#copy")
    assert screen.page.evaluate("navigator.clipboard.readText()") == expected.text


def test_markup_in_names_and_ids_stays_text(screen):
    record = labelled(id="<i>x</i>", relations=[RELATION])
    record["entities"][0]["name"] = "<i>Lan</i>"
    screen.open(record, record)
    screen.entity("<i>Lan</i>").click()
    assert "<i>x</i>" in screen.page.text_content("#title")
    assert screen.page.locator("i").count() == 0
    assert screen.edges() == [["<i>Lan</i>", "Huế"]]


def test_mentions_nest_and_a_chain_lights_up_on_hover_and_focus(screen):
    screen.open(labelled())
    lit = screen.page.locator(".mention.lit")
    expect(screen.page.locator(".mention .mention")).to_have_text(["ông ấy"])
    screen.mention("ông ấy").hover()
    expect(lit).to_have_text(["Ông Nam", "ông ấy"])
    expect(screen.page.locator(".entity.lit b")).to_have_text(["Nam"])
    screen.mention("Bà Lan").focus()
    screen.page.keyboard.press("ArrowRight")
    expect(lit).to_have_text(["Huế"])


def test_crossing_mentions_are_drawn_in_pieces(screen):
    screen.open({"text": "a b c", "entities": [{"mentions": [{"start": s, "end": s + 3}]} for s in (0, 2)]})
    assert screen.page.text_content("#text") == "a b c"
    assert screen.chains() == [["a b"], ["b", " c"]]


def test_a_doubtful_link_stands_out_and_is_rewritten_once_confirmed(screen):
    screen.open(labelled())
    expect(screen.page.locator(".doubtful")).to_have_text(["ông ấy"])
    expect(screen.rewritten.locator("ins")).to_have_count(0)
    screen.page.click("#doubts")
    screen.choose("This is right")
    expect(screen.page.locator(".doubtful")).to_have_count(0)
    expect(screen.rewritten.locator("del")).to_have_text(["ông ấy"])
    expect(screen.rewritten.locator("ins")).to_contain_text(["Nam"])


def test_the_threshold_and_the_style_change_the_rewrite(screen):
    screen.open(labelled())
    screen.page.fill("#threshold", "0.4")
    expect(screen.page.locator(".doubtful")).to_have_count(0)
    expect(screen.rewritten.locator("del")).to_have_text(["ông ấy"])
    screen.page.get_by_role("button", name="Literal").click()
    expect(screen.rewritten.locator("ins")).to_have_text(["Ông Nam"])


def test_any_run_of_corrections_leaves_a_valid_document(screen):
    record = labelled(relations=[RELATION, {"type": "PERSONAL-SOCIAL", "head": 2, "tail": 3}])
    record["entities"][3]["members"] = [0, 2]
    steps = screen.page.evaluate(_CORRECT_AT_RANDOM, record)
    assert len(steps) == 600
    for step in steps:
        document = from_record({"text": TEXT, "entities": step["entities"], "relations": step["relations"]})
        assert len(document.mentions) == step["expected"]
        assert list(dict.fromkeys(at for _, at in document.mentions)) == list(range(len(document.entities)))
        assert all(relation.head != relation.tail for relation in document.relations)
        assert all(at not in (entity.members or ()) for at, entity in enumerate(document.entities))


def test_a_mention_is_moved_with_the_keyboard_alone(screen):
    screen.open(labelled())
    screen.mention("ông ấy").focus()
    screen.page.keyboard.press("Enter")
    screen.inspector.get_by_role("searchbox").press_sequentially("ba lan\n")
    screen.settle()
    assert screen.chains()[0] == ["Bà Lan", "ông ấy"]
    expect(screen.rewritten.locator("ins")).to_contain_text(["Lan"])
    expect(screen.mention("ông ấy")).to_be_focused()


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_selected_words_become_a_mention_of_whole_syllables(screen, tmp_path, form):
    text = unicodedata.normalize(form, TEXT)
    screen.open(labelled(text))
    screen.drag(unicodedata.normalize(form, "ô gi"), unicodedata.normalize(form, "giá"))
    screen.choose("Lan")
    [document] = screen.download("JSON Lines", tmp_path)
    assert document.text == text
    assert [m.text for m in document.entities[0].mentions] == [
        unicodedata.normalize(form, words) for words in ("Bà Lan", "Cô giáo")
    ]


def test_a_selection_across_a_mentions_edge_is_refused(screen):
    screen.open(labelled())
    screen.drag("Lan", "sống")
    expect(screen.page.locator(".notice")).to_contain_text("cannot cut across “Bà Lan”")
    expect(screen.inspector).to_be_hidden()


def test_merge_split_remove_and_their_undoing_survive_reloads(screen):
    screen.open(labelled())
    history = [screen.chains()]
    screen.entity("Lan").click()
    screen.choose("Nam")
    history.append(screen.chains())
    assert history[-1][0] == ["Bà Lan", "Ông Nam", "ông ấy"]

    screen.page.locator(".entity").first.click()
    for index in (0, 2):
        screen.inspector.get_by_role("checkbox").nth(index).check()
    screen.choose("Split off")
    history.append(screen.chains())
    assert history[-1] == [["Bà Lan", "ông ấy"], ["Huế"], ["Ông Nam"], ["Mẹ của ông ấy"]]
    expect(screen.page.locator(".entity b")).to_have_text(["Lan", "Huế", "Nam", "Mẹ của ông ấy"])

    screen.mention("Huế").click()
    screen.choose("Remove mention")
    assert ["Huế"] not in screen.chains()
    for earlier in reversed(history):
        screen.page.reload()
        screen.settle()
        screen.page.keyboard.press("Control+z")
        screen.settle()
        assert screen.chains() == earlier
    expect(screen.page.locator("#undo")).to_be_disabled()
    screen.page.click("#redo")
    assert screen.chains() == history[1]


def test_the_users_own_relations_follow_their_entities(screen):
    screen.open(labelled(relations=[RELATION]))
    assert screen.edges() == [["Lan", "Huế"]]
    screen.entity("Lan").click()
    screen.choose("Mẹ của")
    screen.mention("Bà Lan").click()
    screen.choose("Remove mention")
    assert screen.edges() == [["Mẹ của ông ấy", "Huế"]]
    screen.mention("Huế").click()
    screen.choose("Remove mention")
    assert screen.edges() == []


def test_the_models_relations_are_predicted_anew(screen, resolver, tmp_path):
    screen.open(labelled(relations=[{"type": "PART-WHOLE", "head": 0, "tail": 2, "confidence": 0.9}]))
    screen.entity("Huế").click()
    screen.inspector.get_by_role("combobox").select_option("organization")
    [document] = screen.download("JSON Lines", tmp_path)
    assert document.entities[1].type == "organization"
    assert document.relations == resolver.describe(vietcoref.Document(TEXT, document.entities)).relations


def test_a_corpus_is_corrected_a_document_at_a_time_and_downloaded(screen, tmp_path):
    big = 2**63 - 1
    screen.open(labelled(id=big, genre="news"), {"id": "b", "text": "Chị Hoa đến."}, {"id": "c", "text": "Anh Ba về."})
    screen.mention("Huế").click()
    screen.choose("Remove mention")
    screen.page.click("#next")
    screen.settle()
    screen.page.reload()
    expect(screen.page.locator("#text")).to_have_text("Chị Hoa đến.")
    first, second = screen.download("JSON Lines", tmp_path)
    assert (first.id, first.extra, len(first.entities), second.id) == (big, {"genre": "news"}, 3, "b")
    expect(screen.page.locator(".notice")).to_contain_text("1 document not yet resolved")
    in_sacr = screen.download("SACR", tmp_path)[0]
    assert [(m.text, at) for m, at in in_sacr.mentions] == [(m.text, at) for m, at in first.mentions]


def test_drafts_works_and_the_language_are_remembered(screen):
    screen.paste("Chị Hoa đến.")
    screen.page.click("#new")
    screen.page.fill("#draft", "Anh Ba")
    screen.page.get_by_role("button", name="Tiếng Việt").click()
    screen.page.evaluate("import('./scripts/storage.js').then(storage => storage.get('language'))")
    screen.page.reload()
    expect(screen.page.locator("#draft")).to_have_value("Anh Ba")
    expect(screen.page.locator("#submit")).to_have_text("Phân tích")
    expect(screen.page.locator("#works a")).to_have_text(["Chị Hoa đến."])
    screen.page.once("dialog", lambda dialog: dialog.accept())
    screen.page.get_by_role("button", name="Xóa").click()
    expect(screen.page.locator("#recent")).to_be_hidden()


def test_a_second_tab_sees_corrections_and_does_not_undo_them(screen):
    screen.open(labelled())
    other = Screen(screen.page.context.new_page())
    other.page.goto(screen.page.url)
    other.settle()
    other.mention("Huế").click()
    other.choose("Remove mention")
    expect(screen.mention("Huế")).to_have_count(0)
    screen.mention("Bà Lan").click()
    screen.choose("Remove mention")
    expect(other.page.locator(".mention")).to_have_text(["Ông Nam", "Mẹ của ông ấy", "ông ấy"])


def test_a_correction_outlasts_a_lost_connection(screen):
    screen.open(labelled())
    screen.page.context.set_offline(True)
    screen.page.click("#doubts")
    screen.inspector.get_by_role("button", name="This is right").click()
    expect(screen.page.locator(".notice")).to_contain_text("cannot be reached")
    screen.page.context.set_offline(False)
    screen.page.get_by_role("button", name="Try again").click()
    expect(screen.rewritten.locator("ins")).to_contain_text(["Nam"])


def test_a_file_that_cannot_be_read_says_why_and_then_opens_with_an_option(screen):
    content = "Bà Lan đi.".encode("cp1258")
    screen.upload("tin.txt", content)
    expect(screen.page.locator(".notice")).to_contain_text("encoding")
    screen.page.fill("[name=encoding]", "cp1258")
    screen.upload("tin.txt", content)
    expect(screen.page.locator("#text")).to_have_text("Bà Lan đi.")


def test_a_phone_needs_no_sideways_scrolling(screen):
    screen.page.set_viewport_size({"width": 360, "height": 700})
    screen.open(labelled(TEXT + " " + "x" * 300, relations=[RELATION]), labelled())
    screen.mention("Huế").click()
    expect(screen.inspector).to_be_in_viewport(ratio=1)
    assert screen.page.evaluate("document.documentElement.scrollWidth") == 360
