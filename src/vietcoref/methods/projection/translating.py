"""Step 1: translate sentence by sentence."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from vietcoref.errors import ModelError
from vietcoref.methods.projection.checkpoints import OnDemand, load_tokenizer

DEFAULT_TRANSLATOR = "vinai/vinai-translate-vi2en-v2"

_BATCH = 8
_BEAMS = 5
_MOST_PIECES = 200  # a model trained on sentences skips text in longer input
_EARLY_TONE = re.compile("(o(?=.[ae])|u(?=.y))([\u0300\u0301\u0303\u0309\u0323])(.)", re.IGNORECASE)


class Translator:
    """A Hugging Face checkpoint or folder: mBART, as VinAI's are, or a model for Vietnamese to English alone."""

    def __init__(self, name: str = DEFAULT_TRANSLATOR) -> None:
        self._name = name
        advice = "name another with --translator, or give each document its `english`"
        self._model = OnDemand(self._load, f"the translator {name}", advice)

    def __call__(self, sentences: Sequence[str]) -> list[str]:
        with self._model.use() as (tokenizer, model, start):
            spelled = map(with_late_tones, sentences) if start else sentences
            parts = [(at, part) for at, sentence in enumerate(spelled) for part in _parts(tokenizer, sentence)]
            waiting = sorted(dict.fromkeys(part for _, part in parts), key=len)
            english: dict[str, str] = {}
            for at in range(0, len(waiting), _BATCH):
                batch = waiting[at : at + _BATCH]
                english.update(zip(batch, _generate(tokenizer, model, start, batch), strict=True))
        translations = [""] * len(sentences)
        for at, part in parts:
            translations[at] = f"{translations[at]} {english[part]}".strip()
        return translations

    def _load(self) -> tuple[Any, Any, dict[str, Any]]:
        import transformers

        tokenizer, start = load_tokenizer(self._name), {}
        if isinstance(tokenizer, transformers.MBartTokenizer):
            tokenizer.src_lang = "vi_VN"
            start = {"decoder_start_token_id": tokenizer.convert_tokens_to_ids("en_XX")}
        elif hasattr(tokenizer, "src_lang"):  # left alone, it would translate between two other languages
            raise ModelError(f"the language codes of {self._name} are unknown; use an mBART or a one-pair model")
        model = transformers.AutoModelForSeq2SeqLM.from_pretrained(self._name, trust_remote_code=False)
        model.generation_config.max_length = None
        return tokenizer, model, start


def with_late_tones(text: str) -> str:
    """`hòa` and `thúy` as `hoà` and `thuý`, the spelling that VinAI's models were trained on."""
    return unicodedata.normalize("NFC", _EARLY_TONE.sub(r"\1\3\2", unicodedata.normalize("NFD", text)))


def _parts(tokenizer: Any, sentence: str) -> Iterator[str]:
    """The sentence, cut if it must be: after a comma where there is one."""
    count = math.ceil(len(tokenizer.tokenize(sentence, verbose=False)) / _MOST_PIECES)
    if count <= 1:
        yield sentence
        return
    width = math.ceil(len(sentence) / count)
    for part in re.findall(
        rf".{{1,{width}}}\Z|.{{{width // 2},{width}}}(?<=[,;:]) |.{{1,{width}}} |.{{{width}}}", sentence
    ):
        yield from _parts(tokenizer, part.strip())


def _generate(tokenizer: Any, model: Any, start: dict[str, Any], batch: list[str]) -> list[str]:
    inputs = tokenizer(batch, padding=True, return_tensors="pt")
    most = 2 * inputs["input_ids"].shape[1] + 16
    output = model.generate(
        **inputs, **start, num_beams=_BEAMS, early_stopping=True, do_sample=False, max_new_tokens=most
    )
    return list(tokenizer.batch_decode(output, skip_special_tokens=True))
