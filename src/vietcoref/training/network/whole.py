"""The stages together, with the tokenizer and settings that belong to them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import torch
from torch import nn
from transformers import AutoConfig, AutoModel, AutoTokenizer, PretrainedConfig, PreTrainedModel

from vietcoref.errors import ModelError
from vietcoref.methods.neural.config import ModelConfig
from vietcoref.methods.neural.network import Floats, PairScores
from vietcoref.methods.neural.windows import Ints, Windower
from vietcoref.training.network.encoder import Encoder
from vietcoref.training.network.linker import Linker
from vietcoref.training.network.pooler import Pooler


class CorefNetwork(nn.Module):
    """Implements `Network`, so an unexported model can be decoded and scored."""

    def __init__(self, transformer: PreTrainedModel, windower: Windower) -> None:
        super().__init__()
        if hasattr(transformer, "pooler"):
            transformer.pooler = None  # type: ignore[assignment]
        config = windower.config
        self.windower = windower
        self.encoder = Encoder(transformer, config.longest_mention)
        self.pooler = Pooler(transformer.config.hidden_size, config.mention_size)
        self.linker = Linker(config.mention_size, config.linker_layers)

    @classmethod
    def from_encoder(cls, name: str | Path, layers: int | None = None, **settings: Any) -> Self:
        """New heads on a Hugging Face encoder, or on its lowest `layers`. `settings` go to `ModelConfig`."""
        try:
            tokenizer = AutoTokenizer.from_pretrained(name)
            config = AutoConfig.from_pretrained(name)
            config.num_hidden_layers = layers or config.num_hidden_layers
            transformer = AutoModel.from_pretrained(name, config=_for_training(config), dtype=torch.float32)
        except (OSError, ValueError) as error:
            raise ModelError(f"cannot load the encoder {name}: {str(error).splitlines()[0]}") from error
        if not tokenizer.is_fast or None in (tokenizer.cls_token_id, tokenizer.sep_token_id):
            raise ModelError(f"{name} needs a fast tokenizer with a start and a separator token, as BERT has")
        window = min(ModelConfig.window, tokenizer.model_max_length, config.max_position_embeddings)
        settings = {"window": window, "context_before": window * 3 // 16, "context_after": window // 16, **settings}
        model_config = ModelConfig(tokenizer.cls_token_id, tokenizer.sep_token_id, **settings)
        return cls(transformer, Windower(tokenizer.backend_tokenizer, model_config))

    @property
    def device(self) -> torch.device:
        return self.pooler.length.weight.device

    def encode(self, pieces: Ints, anchors: Ints) -> tuple[Floats, Floats]:
        states, span_logits = self._run(self.encoder, pieces, anchors)
        return states, span_logits

    def pool(self, states: Floats, features: Ints, spans: Ints) -> tuple[Floats, Floats]:
        vectors, traits = self._run(self.pooler, states, features, spans)
        return vectors, traits

    def link(self, vectors: Floats, traits: Floats) -> PairScores:
        return PairScores(*self._run(self.linker, vectors, traits))

    @torch.inference_mode()
    def _run(self, stage: nn.Module, *inputs: Ints | Floats) -> Sequence[Floats]:
        outputs = stage(*(torch.from_numpy(array)[None].to(self.device) for array in inputs))
        return [output[0].cpu().numpy() for output in outputs]


def _for_training(config: PretrainedConfig) -> PretrainedConfig:
    """Attention dropout halves training speed on a CPU."""
    for name in ("attention_probs_dropout_prob", "attention_dropout"):
        if hasattr(config, name):
            setattr(config, name, 0.0)
    return config
