"""Shrink an XLM-R vocabulary to the pieces that Vietnamese needs."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import torch
from tokenizers import Tokenizer
from transformers import AutoModel, AutoTokenizer, PreTrainedTokenizerFast

from vietcoref.errors import ModelError

# Latin, Greek, Cyrillic, Vietnamese and punctuation: with these letters any name can still be spelled.
_LETTERS_KEPT = (range(0x500), range(0x1E00, 0x1F00), range(0x2000, 0x2200))


def choose_pieces(encoder: str, texts: Iterable[str], size: int) -> list[str]:
    """The single letters, and the pieces that `texts` use most."""
    tokenizer = AutoTokenizer.from_pretrained(encoder)
    kept = {*tokenizer.get_added_vocab(), "▁"}
    for piece in tokenizer.get_vocab():
        letter = piece.removeprefix("▁")
        if len(letter) == 1 and any(ord(letter) in block for block in _LETTERS_KEPT):
            kept.add(piece)
    counts: Counter[int] = Counter()
    for text in texts:
        counts.update(tokenizer.backend_tokenizer.encode(text, add_special_tokens=False).ids)
    for piece_id, _ in counts.most_common():
        if len(kept) < size:
            kept.add(str(tokenizer.backend_tokenizer.id_to_token(piece_id)))
    return sorted(kept)


def save_pruned(encoder: str, pieces: Iterable[str], folder: Path) -> None:
    """Save `encoder` with only `pieces`, as a Hugging Face folder."""
    tokenizer = AutoTokenizer.from_pretrained(encoder)
    layout = json.loads(tokenizer.backend_tokenizer.to_str())
    if layout["model"]["type"] != "Unigram":
        raise ModelError(f"only Unigram vocabularies such as XLM-R's can be pruned, and {encoder} has another")
    # The special pieces that the layout refers to by number come first, so they keep their numbers.
    numbers = tokenizer.get_vocab()
    kept = sorted(numbers[piece] for piece in pieces)
    layout["model"]["vocab"] = [layout["model"]["vocab"][piece] for piece in kept]
    for added in layout["added_tokens"]:
        added["id"] = kept.index(added["id"])
    pruned = PreTrainedTokenizerFast(
        tokenizer_object=Tokenizer.from_str(json.dumps(layout)), **tokenizer.special_tokens_map
    )
    pruned.save_pretrained(folder)

    transformer = AutoModel.from_pretrained(encoder)
    old = transformer.get_input_embeddings()
    transformer.set_input_embeddings(torch.nn.Embedding.from_pretrained(old.weight[kept], False, old.padding_idx))
    transformer.config.vocab_size = len(kept)
    transformer.save_pretrained(folder)
