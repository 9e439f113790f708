"""Stanza's real pipeline, on a tiny untrained model of its default's architecture: XLM-RoBERTa with LoRA."""

import dataclasses
import hashlib
import json

import pytest
import torch
import transformers
from marking import chains_of
from stanza.models.coref.config import Config
from stanza.models.coref.model import CorefModel

from vietcoref import InputError
from vietcoref.methods.projection import StanzaResolver

WORDS = ["Lan", "'s", "son", "sings", ".", "He", "does", "n't", "dance"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """As Stanza leaves it after a download. The model links every word, and its mentions start with their sentence."""
    folder = tmp_path_factory.mktemp("stanza")
    pieces = ["<s>", "<pad>", "</s>", "<unk>", *(f"▁{word}" for word in WORDS)]
    tokenizer = transformers.XLMRobertaTokenizer(vocab=[(piece, -1.0) for piece in pieces])
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    torch.manual_seed(0)
    transformers.XLMRobertaModel(transformers.XLMRobertaConfig(vocab_size=32, **sizes)).save_pretrained(folder / "bert")
    tokenizer.save_pretrained(folder / "bert")

    settings = {
        field.name: {int: 4, float: 0.0, bool: False}.get(field.type, "") for field in dataclasses.fields(Config)
    }
    settings |= {"device": "cpu", "bert_model": str(folder / "bert"), "bert_window_size": 64, "tokenizer_kwargs": {}}
    settings |= {"lora": True, "lora_target_modules": ["query"], "lora_modules_to_save": [], "bert_finetune": True}
    model = CorefModel(config=Config(**settings | {"sp_embedding_size": 64}), build_optimizers=False)
    torch.nn.init.constant_(model.a_scorer.out.bias, 50)
    torch.nn.init.zeros_(model.sp.conv[-1].weight)
    model.save_weights(str(folder / "en/coref/tiny.pt"), save_optimizers=False)
    (folder / "en/tokenize").mkdir()
    (folder / "en/tokenize/tiny.pt").touch()

    def listed(processor):
        return {"tiny": {"md5": hashlib.md5((folder / f"en/{processor}/tiny.pt").read_bytes()).hexdigest()}}

    package = {"tokenize": "tiny", "optional": {"coref": "tiny"}}
    english = {"tokenize": listed("tokenize"), "coref": listed("coref"), "packages": {"default": package}}
    (folder / "resources.json").write_text(json.dumps({"en": english, "url": "http://127.0.0.1:0/{filename}"}))
    return folder


def test_stanzas_chains_become_offsets_into_the_text(folder):
    (chain,) = chains_of(StanzaResolver(folder)("Lan's  son sings.\nHe doesn't dance."))
    assert chain == [
        *("Lan's  son sings.", "Lan's  son sings", "Lan's  son", "Lan's", "Lan"),
        *("He doesn't dance.", "He doesn't dance", "He doesn't", "He does", "He"),
    ]


def test_a_text_that_would_exhaust_memory_is_refused(folder):
    with pytest.raises(InputError, match="limit is 10,000"):
        StanzaResolver(folder)("He sings. " * 4000)
