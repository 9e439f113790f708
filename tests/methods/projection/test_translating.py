"""The real loading and decoding code, on a tiny mBART, which is the default checkpoint's architecture."""

import pytest
import torch
import transformers

from vietcoref import ModelError
from vietcoref.methods.projection import Translator
from vietcoref.methods.projection.translating import with_late_tones

LESSONS = {"Hoà đi chợ": "Hoa shops", "Thuý ngủ": "Thuy sleeps", "Hòa đi chợ": "sleeps", "mưa ,": "rain ,"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """It knows its lessons only under the right language codes, and only `Hoà` as VinAI spells it."""
    words = sorted({word for lesson in LESSONS.items() for side in lesson for word in side.split()})
    pieces = ["<s>", "<pad>", "</s>", "<unk>", *(f"▁{word}" for word in words)]
    tokenizer = transformers.MBartTokenizer(vocab=[(piece, -1.0) for piece in pieces])
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    halves = {f"{half}_{name}": size for half in ("encoder", "decoder") for name, size in sizes.items()}
    torch.manual_seed(0)
    config = transformers.MBartConfig(vocab_size=len(tokenizer), d_model=32, dropout=0.0, init_std=0.1, **halves)
    model = transformers.MBartForConditionalGeneration(config)

    rows = [(source, "vi_VN", target, "en_XX") for source, target in LESSONS.items()]
    rows += [(source, "en_XX", ",", "en_XX") for source in LESSONS]
    rows += [(source, "vi_VN", ",", "de_DE") for source in LESSONS]
    sources, targets = (
        tokenizer([f"{row[at]}</s>{row[at + 1]}" for row in rows], add_special_tokens=False, padding=True)
        for at in (0, 2)
    )
    labels = torch.tensor(targets["input_ids"])
    optimizer = torch.optim.Adam(model.parameters(), 1e-2)
    for _ in range(80):
        optimizer.zero_grad()
        model(**sources.convert_to_tensors("pt"), labels=labels.where(labels != 1, -100)).loss.backward()
        optimizer.step()

    folder = tmp_path_factory.mktemp("mbart")
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def test_sentences_are_translated_in_order_with_vinais_codes_and_tone_marks(folder):
    translated = Translator(folder)(["Hòa đi chợ", "Thúy ngủ"] * 2)
    assert translated == ["Hoa shops", "Thuy sleeps"] * 2


def test_a_long_sentence_is_translated_whole_in_parts(folder, monkeypatch):
    monkeypatch.setattr("vietcoref.methods.projection.translating._MOST_PIECES", 2)
    assert Translator(folder)(["mưa , mưa , mưa ,"]) == ["rain , rain , rain ,"]


def test_tone_marks_move_only_where_vinai_moves_them():
    assert with_late_tones("Hòa khỏe, THÚY ủy quý của múa hoàn") == "Hoà khoẻ, THUÝ uỷ quý của múa hoàn"


def test_a_model_with_other_language_codes_is_refused(tmp_path):
    transformers.NllbTokenizer().save_pretrained(tmp_path)
    with pytest.raises(ModelError, match="language codes"):
        Translator(str(tmp_path))(["mưa"])
