import logging
import socket
import sys
import threading

import pytest
from chat_server import by_last_word, completion, last_input
from marking import chains_of, marked

import vietcoref
from vietcoref import LLM, Document, InputError, Mention, MissingExtraError, ModelError, VietcorefError
from vietcoref.methods.llm import ReplyError, Usage

STORY = marked("{P1 Lan} gặp {P2 Nam}. {P3 Cô} chào {P4 anh}.")
ANSWER = "[(1, 3), (2, 4)]"
LINKED = [["Lan", "Cô"], ["Nam", "anh"]]
KEY = "sk-test-0123456789"


def refusal(status, message, **more):
    return status, {"error": {"message": message, **more}}


def test_mentions_left_out_become_singletons(server, llm):
    server.replies = ["[(2, 4)]"]
    assert chains_of(llm().link(STORY)) == [["Lan"], ["Nam", "anh"], ["Cô"]]


def test_the_bundled_model_finds_and_describes_but_the_llm_links(server, llm, resolver):
    text = "Bà Lan sống ở Huế. Bà ấy dạy toán."
    found = [mention.text for mention, _ in resolver.resolve(text).mentions]
    server.replies = [str([tuple(range(1, len(found) + 1))])]
    resolved = vietcoref.load(method=llm()).resolve(text)
    assert len(found) > 1 and chains_of(resolved) == [found]
    assert resolved.entities[0].type and resolved.relations is not None


def test_nothing_is_sent_when_there_is_nothing_to_link(server, llm):
    resolver = vietcoref.load(method=llm())
    assert resolver.resolve("").entities == ()
    assert chains_of(resolver.resolve(marked("{P1 Lan} ngủ."), given_mentions=True)) == [["Lan"]]
    assert resolver.relations("Bà Lan sống ở Huế. Bà ấy dạy toán.", coref=False).entities
    assert server.requests == []


@pytest.mark.parametrize(
    ("bad", "fault"),
    [
        (completion(ANSWER, "length"), "token limit"),
        (completion(None, "content_filter"), "content filter"),
        (completion(None), "no list"),
        ("[(1, 3), (3, 4)]", "#3 more than once"),
        ("[(1, 9)]", "#9"),
    ],
)
def test_a_bad_reply_is_asked_for_again_and_then_fails(server, llm, bad, fault):
    method = llm()
    server.replies = [bad, f"Sorry: {ANSWER}"]
    assert chains_of(method.link(STORY)) == LINKED
    assert [turn["role"] for turn in server.requests[1]["messages"]] == ["user", "assistant", "user"]
    assert fault in server.requests[1]["messages"][2]["content"]

    server.replies = [bad] * 3
    with pytest.raises(ReplyError, match=fault):
        method.link(STORY)
    assert method.usage == Usage(cleaned=1, unusable=4, prompt_tokens=500, completion_tokens=35)


def test_the_client_retries_a_busy_server(server, llm):
    server.replies = [refusal(429, "slow down"), refusal(503, "loading"), ANSWER]
    assert chains_of(llm().link(STORY)) == LINKED


def test_a_model_without_temperature_is_asked_without_it(server, llm):
    server.replies = [refusal(400, "Unsupported value", param="temperature")]
    method = llm(options={"max_tokens": 50})
    method.link(STORY), method.link(STORY)
    assert [(r.get("temperature"), r["max_tokens"]) for r in server.requests] == [(0, 50), (None, 50), (None, 50)]


@pytest.mark.parametrize(
    ("reply", "error", "message"),
    [
        (refusal(404, "no such model"), ModelError, "404: no such model; check the model's name"),
        (refusal(400, "over the context\nlength"), VietcorefError, "context length; see --llm-part-size"),
        (refusal(500, "out of memory"), VietcorefError, "500: out of memory"),
        ((200, b"<html>Sign in</html>"), VietcorefError, "other than a chat completion"),
        ((200, {"choices": []}), VietcorefError, "other than a chat completion"),
        ((200, {"error": "overloaded"}), VietcorefError, "other than a chat completion"),
    ],
)
def test_a_faulty_server_gives_one_line(server, llm, reply, error, message):
    server.answer = lambda _: reply
    with pytest.raises(error, match=message):
        llm().link(STORY)


def test_a_silent_or_absent_server_gives_one_line(server, llm, monkeypatch):
    monkeypatch.setattr("vietcoref.methods.llm.client._RETRIES", 0)
    released = threading.Event()
    server.answer = lambda _: released.wait() and ANSWER
    try:
        with pytest.raises(VietcorefError, match="did not answer"):
            llm(timeout=0.05).link(STORY)
    finally:
        released.set()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(ModelError, match=r"cannot reach the LLM server at 127\.0\.0\.1"):
            LLM("a-model", f"http://127.0.0.1:{deaf.getsockname()[1]}/v1", cache=False).link(STORY)


def test_requests_are_concurrent_but_bounded_and_results_keep_their_order(server, llm):
    together, running, counts = threading.Barrier(3), [], []

    def answer(request):
        running.append(request)
        counts.append(len(running))
        together.wait(30)
        running.remove(request)
        return by_last_word(request)

    server.answer = answer
    documents = [marked(f"{{P1 Lan}} có {at} con. {{P2 Lan}} vui.", id=at) for at in range(12)]
    resolved = vietcoref.load(method=llm(concurrency=3)).resolve_many(documents, given_mentions=True)
    assert [(document.id, chains_of(document)) for document in resolved] == [(at, [["Lan"] * 2]) for at in range(12)]
    assert max(counts) == 3


def test_a_rerun_pays_nothing_and_reports_the_same_consistency(server, llm, tmp_path):
    server.replies = ["Hmm.", f"Lan is 1: {ANSWER}"]
    llm(cache=tmp_path, key=KEY).link(STORY)
    again = llm(cache=tmp_path)
    assert chains_of(again.link(STORY)) == LINKED
    assert len(server.requests) == 2 and again.usage == Usage(cleaned=1, unusable=1, cached=2)
    (entry,) = tmp_path.iterdir()
    assert KEY not in entry.read_text() and "Lan" not in entry.read_text()

    entry.write_text('{"clus')
    llm(cache=tmp_path).link(STORY)
    llm(cache=tmp_path, options={"seed": 1}).link(STORY)
    LLM("another-model", server.url, cache=tmp_path).link(STORY)
    assert len(server.requests) == 5


def test_a_failure_is_not_cached(server, llm, tmp_path):
    server.replies = ["No."] * 3 + [ANSWER]
    with pytest.raises(ReplyError):
        llm(cache=tmp_path).link(STORY)
    assert chains_of(llm(cache=tmp_path).link(STORY)) == LINKED


def test_the_key_is_sent_but_never_shown(server, llm, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("VIETCOREF_LLM_KEY", f"{KEY}\n")
    server.replies = [refusal(401, f"Incorrect API key provided: {KEY}")]
    with pytest.raises(ModelError, match=r"provided: \[key\]; check the key") as raised:
        llm().link(STORY)
    assert server.keys == [f"Bearer {KEY}"]
    assert KEY not in caplog.text and raised.value.__suppress_context__


def test_the_key_for_openai_does_not_go_to_another_server(server, llm, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    llm().link(STORY)
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    LLM("a-model", cache=False).link(STORY)
    assert server.keys == ["Bearer none", f"Bearer {KEY}"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "set OPENAI_API_KEY"),
        ({"url": "localhost:8080"}, "must look like"),
        ({"url": "http://localhost:port/v1"}, "must look like"),
        ({"key": "khóa"}, "character"),
        ({"concurrency": 0}, "more than 0"),
    ],
)
def test_bad_settings_are_refused_before_any_request(server, settings, message):
    with pytest.raises(InputError, match=message):
        LLM("a-model", cache=False, **settings)


def test_a_missing_extra_says_what_to_install(llm, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(MissingExtraError, match=r"\[llm\]"):
        llm()


def test_a_long_text_is_split_and_its_entities_carried_across(server, llm):
    names = [f"{first}{second}" for first in "BCDGH" for second in ("an", "inh", "ung", "oa", "em", "ai")]
    crowd = "".join(f"{{P2 ông {name}}} đi chợ với {{P3 tôi}}. " for name in names)
    document = marked(f"Sáng nay {{P1 bà Trần Thị Lan}} dậy sớm. {crowd}Tối đến {{P1 bà Lan}} mới về.")
    chains = chains_of(llm(part_size=40).link(document))
    assert chains[0] == ["bà Trần Thị Lan", "bà Lan"] and chains[2] == ["tôi"] * 30 and len(chains) == 32
    inputs = list(map(last_input, server.requests))
    assert len(inputs) > 4 and max(len(text.split()) for text in inputs) < 120


def test_entities_that_were_told_apart_are_never_merged_by_a_later_part(server, llm):
    server.replies = ["[(1,), (2,)]", "[(1, 2, 3)]"]
    document = marked("{P1 Lan} ra chợ gặp {P2 Hoa} ở đó. Rồi {P3 cô} về nhà nấu cơm trưa.")
    assert chains_of(llm(part_size=10).link(document)) == [["Lan"], ["Hoa", "cô"]]


@pytest.mark.parametrize("text", ["   ", "a b", "\ud83d \0"])
def test_odd_given_mentions_all_survive(llm, text):
    spans = [(0, 1), (0, 1), (0, 2), (1, 2), (1, 3)]
    document = Document(text).with_clusters([Mention(*span)] for span in spans)
    linked = vietcoref.load(method=llm()).resolve(document, given_mentions=True)
    assert sorted(mention.span for mention, _ in linked.mentions) == spans


def test_a_method_must_be_an_object():
    with pytest.raises(TypeError, match=r"vietcoref\.LLM"):
        vietcoref.load(method="llm")
