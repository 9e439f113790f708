import json
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import jsonschema
import pytest

from vietcoref.formats.corpus import from_record, to_record

TEXT = "Ông Lê Văn Sáu là giám đốc Công ty Minh Phát. Ông sống ở Huế với mẹ của ông."
LABELLED = {
    "id": 7,
    "genre": "news",
    "text": "Bà Lan sống ở Huế. Bà dạy toán.",
    "entities": [{"mentions": [{"start": 0, "end": 6, "kind": "name"}, {"start": 19, "end": 21, "kind": "plain"}]}],
}
FILE = {"Content-Type": "application/octet-stream"}


@pytest.mark.parametrize(
    ("path", "call"),
    [
        ("/resolve", lambda r, d: r.resolve(d)),
        ("/resolve?people=true", lambda r, d: r.resolve(d, people=True)),
        ("/rewrite", lambda r, d: r.rewrite(d).as_document()),
        ("/rewrite?style=literal", lambda r, d: r.rewrite(d, style="literal").as_document()),
        ("/rewrite?threshold=0", lambda r, d: r.rewrite(d, threshold=0).as_document()),
        ("/relations", lambda r, d: r.relations(d)),
        ("/relations?coref=false", lambda r, d: r.relations(d, coref=False)),
    ],
)
@pytest.mark.parametrize("record", [{"text": TEXT}, LABELLED, {"text": ""}], ids=["text", "document", "empty"])
def test_answers_are_the_librarys_and_fit_the_openapi_schema(server, resolver, path, call, record):
    answer = server.post(path, record).json
    assert answer == to_record(call(resolver, from_record(record)))
    api = server.get("/openapi.json").json
    promised = api["paths"][path.partition("?")[0]]["post"]["responses"]["200"]["content"]["application/json"]
    jsonschema.validate(answer, {**promised["schema"], "components": api["components"]})


def test_the_schema_names_every_field_of_an_answer(server):
    schemas = server.get("/openapi.json").json["components"]["schemas"]
    answer = server.post("/rewrite?threshold=0", {"text": TEXT}).json
    entity = answer["entities"][0]
    parts = {
        "RewrittenDocument": answer,
        "Entity": entity,
        "Mention": entity["mentions"][0],
        "Edit": answer["edits"][0],
    }
    for name, part in parts.items():
        assert set(part) <= set(schemas[name]["properties"])


def test_a_documents_own_entities_and_fields_are_kept(server):
    answer = server.post("/rewrite", LABELLED).json
    assert (answer["id"], answer["genre"]) == (7, "news")
    assert answer["rewritten"] == "Bà Lan sống ở Huế. Bà Lan dạy toán."
    linked = server.post("/resolve?given_mentions=true", LABELLED).json
    assert sorted(m["start"] for entity in linked["entities"] for m in entity["mentions"]) == [0, 19]


def test_offsets_are_code_points_of_the_text_as_sent(server):
    text = "🙂🙂 \ud83d " + unicodedata.normalize("NFD", TEXT)
    answer = server.post("/resolve", {"text": text}).json
    mentions = [mention for entity in answer["entities"] for mention in entity["mentions"]]
    assert answer["text"] == text
    assert mentions
    assert all(text[m["start"] : m["end"]] == m["text"] for m in mentions)


def test_bodies_as_tools_send_them(server):
    expected = server.post("/resolve", {"text": TEXT}).json
    body = json.dumps({"text": TEXT}, ensure_ascii=False).encode()
    assert server.post("/resolve", b"\xef\xbb\xbf" + body).json == expected
    assert server.post("/resolve", iter([body[:12], body[12:]])).json == expected
    assert server.post("/resolve", body, {"Content-Type": "Application/JSON; charset=utf-8"}).json == expected
    assert server.post("/resolve?text_field=body", {"body": TEXT}).json["entities"] == expected["entities"]


def test_eight_clients_get_the_answers_that_one_gets(server):
    bodies = [{"text": f"Bản tin số {number}. " + f"{TEXT} " * (1 + number % 4)} for number in range(16)]
    alone = [server.post("/resolve", body).body for body in bodies]
    with ThreadPoolExecutor(8) as clients:
        assert list(clients.map(lambda body: server.post("/resolve", body).body, bodies)) == alone


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/resolve", b"", "not JSON"),
        ("/resolve", b'{"text": "Lan"', "not JSON"),
        ("/resolve", b"[" * 100_000, "nests too deep"),
        ("/resolve", b'["Lan"]', "must be a JSON object"),
        ("/resolve", '{"text": "Bà"}'.encode("cp1258"), "not UTF-8"),
        ("/resolve", {"content": "Lan"}, "the option text_field"),
        ("/resolve", {"\ud83d": "Lan"}, "has no 'text'"),
        ("/resolve", {"text": 3}, "must be a string"),
        ("/resolve", {"text": "a" * 5_000_001}, "the limit is 5,000,000"),
        ("/relations", {"text": "Lan", "entities": [{"mentions": [{"start": 0, "end": 9}]}]}, "outside the text"),
        ("/resolve?given_mentions=true", {"text": "Lan"}, "no mentions to link"),
        ("/rewrite?style=poetic", {"text": "Lan"}, "option 'style'"),
        ("/rewrite?threshold=nan", {"text": "Lan"}, "option 'threshold'"),
        ("/resolve?model=elsewhere", {"text": "Lan"}, "there is no option 'model'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_told_its_cause(server, path, body, cause):
    answer = server.post(path, body)
    assert answer.status == 422
    assert cause in answer.json["detail"]


def test_a_field_named_like_an_option_is_only_a_field(server):
    plain = server.post("/resolve", {"text": TEXT}).json
    assert server.post("/resolve", {"text": TEXT, "model": "elsewhere"}).json == {**plain, "model": "elsewhere"}


def test_convert_there_and_back(server):
    sacr = server.post("/convert?to=sacr", json.dumps(LABELLED).encode(), FILE)
    assert "{M1 Bà Lan} sống ở Huế. {M1 Bà} dạy toán." in sacr.body.decode()
    assert sacr.headers["Vietcoref-Left-Out"] == "mention kinds"
    back = server.post("/convert?name=a.sacr", sacr.body, FILE).json
    assert [mention["text"] for mention in back["entities"][0]["mentions"]] == ["Bà Lan", "Bà"]
    plain = server.post("/convert?name=../tin.txt", TEXT.encode("utf-16"), FILE).json
    assert (plain["id"], plain["text"]) == ("tin", TEXT)


@pytest.mark.parametrize(
    ("options", "body", "cause"),
    [
        ("name=a.jsonl", b'{"text": "Lan"}\n{"text": 1}', "line 2"),
        ("name=a.txt", b"\x89PNG\0\0", "binary file"),
        ("name=a.txt", "Bà Lan".encode("cp1258"), "the option encoding"),
        ("name=a.txt&encoding=klingon", b"Lan", "klingon"),
        ("name=a.txt&encoding=a%00b", b"Lan", "encoding"),
        ("name=a.txt&encoding=utf-16", b"Lan", "UTF-16"),
        ("name=a.html", b"<p>Lan", "not read"),
        ("name=a.txt&to=sacr", b"{Lan}", "cannot hold a brace"),
    ],
)
def test_a_bad_file_is_told_its_cause(server, options, body, cause):
    answer = server.post(f"/convert?{options}", body, FILE)
    assert answer.status == 422
    assert cause in answer.json["detail"]


def test_health_and_unknown_routes(server):
    assert server.get("/health").json["status"] == "ok"
    assert server.get("/resolve").status == 405
    assert server.get("/docs").status == 404
