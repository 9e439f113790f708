import json
import os
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import vietcoref
from vietcoref.formats.corpus import from_record, to_record
from vietcoref.integrations.ray import Stage

TEXTS = [
    "Ông Lê Văn Sáu là giám đốc Công ty Minh Phát. Ông sống ở Huế với mẹ của ông.",
    "Trời mưa.",
    "",
    "🙂 Chị Lan và anh Nam sống ở Hà Nội. Họ dạy toán.",
]
ROWS = [{"id": number, "genre": "news", "text": text} for number, text in enumerate(TEXTS * 2)]

ON_A_CLUSTER = """
import ray
from vietcoref.integrations.ray import Stage

# With no TPU, Ray does not ask a cloud's metadata server about one.
ray.init("local", num_cpus=3, resources={"TPU": 0}, include_dashboard=False, object_store_memory=100_000_000)
assert ray.util.get_node_ip_address() == "127.0.0.1"

def through(dataset, workers, **settings):
    return dataset.map_batches(
        Stage,
        fn_constructor_kwargs=settings,
        batch_format="pyarrow",
        batch_size=2,
        compute=ray.data.ActorPoolStrategy(size=workers),
        num_cpus=1,
    )

through(ray.data.read_parquet("in.parquet").repartition(4), 2).write_parquet("parquet")
through(ray.data.read_json("in.jsonl"), 1, task="rewrite", threshold=0.5).write_json("jsonl", force_ascii=False)
"""


def without_nulls(value):
    if isinstance(value, dict):
        return {name: without_nulls(part) for name, part in value.items() if part is not None}
    return list(map(without_nulls, value)) if isinstance(value, list) else value


def documents(rows):
    return [from_record(without_nulls(row)) for row in sorted(rows, key=lambda row: row["id"])]


def test_a_local_cluster_gives_the_librarys_results_over_parquet_and_json_lines(resolver, tmp_path):
    pq.write_table(pa.Table.from_pylist(ROWS), tmp_path / "in.parquet")
    (tmp_path / "in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in ROWS))
    # Even with statistics off, Ray asks three clouds' metadata servers where it is, unless it finds this file at home.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("{}")
    private = {"HOME": str(tmp_path), "RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
    subprocess.run(
        [sys.executable, "-c", ON_A_CLUSTER], cwd=tmp_path, env=os.environ | private, check=True, timeout=400
    )

    sources = list(map(from_record, ROWS))
    assert documents(pq.read_table(tmp_path / "parquet").to_pylist()) == list(resolver.resolve_many(sources))
    written = [to_record(document) for document in vietcoref.read(tmp_path / "jsonl", "jsonl")]
    assert documents(written) == [resolver.rewrite(source, threshold=0.5).as_document() for source in sources]


def test_every_batch_has_one_schema():
    stage = Stage("rewrite")
    table = pa.Table.from_pylist(ROWS)
    assert stage(table[:1]).schema == stage(table[2:3]).schema == stage(table[:0]).schema


def test_a_bad_row_says_why_and_the_rest_go_on():
    bad, good = Stage(text_field="body")(pa.table({"body": [None, TEXTS[0]], "text": [1, 2]})).to_pylist()
    assert (bad["entities"], bad["vietcoref_error"]) == (None, "a document has no 'body'")
    assert good["entities"]
    assert (good["text"], good["vietcoref_error"]) == (2, None)


def test_a_rows_own_entities_are_used():
    entities = [{"mentions": [{"start": 0, "end": 6, "kind": "name"}, {"start": 19, "end": 21, "kind": "plain"}]}]
    table = pa.Table.from_pylist([{"text": "Bà Lan sống ở Huế. Bà dạy toán.", "entities": entities}])
    assert Stage("rewrite")(table)["rewritten"].to_pylist() == ["Bà Lan sống ở Huế. Bà Lan dạy toán."]


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Stage("translate"), "the task must be"),
        (lambda: Stage("rewrite", style="poetic"), "the style must be"),
        (lambda: Stage()({"text": ["Lan"]}), "batch_format"),
        (lambda: Stage()(pa.table({"body": ["Lan"]})), "set text_field to one of body"),
    ],
)
def test_a_mistake_in_the_pipeline_stops_it(attempt, cause):
    with pytest.raises(vietcoref.InputError, match=cause):
        attempt()
