"""Int8 stand-ins for a network's large layers, which export to ONNX Runtime's fused operators."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AttentionInterface, PreTrainedModel

_FUSED_ATTENTION = "vietcoref_onnx"
_SMALLEST_QUANTIZED = 1 << 16  # weights; smaller layers gain little and give the final scores
# Products of full-range weights can saturate on AVX2 without VNNI.
_MATMUL_RANGE = 63
_LOOKUP_RANGE = 127


class Int8Linear(nn.Module):
    levels: Tensor
    scale: Tensor
    bias: Tensor | None

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        levels, scale = _rounded(linear.weight, _MATMUL_RANGE)
        self.register_buffer("levels", levels.T.contiguous())
        self.register_buffer("scale", scale)
        self.register_buffer("bias", None if linear.bias is None else linear.bias.detach())

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            (inputs, self.levels, self.scale, None, self.bias),
            dtype=inputs.dtype,
            shape=(*inputs.shape[:-1], self.scale.shape[0]),
            version=1,
        )


class Int8Embedding(nn.Module):
    rows: Tensor
    scale: Tensor

    def __init__(self, embedding: nn.Embedding) -> None:
        super().__init__()
        rows, scale = _rounded(embedding.weight, _LOOKUP_RANGE)
        self.register_buffer("rows", rows)
        self.register_buffer("scale", scale[:, None])

    def forward(self, ids: Tensor) -> Tensor:
        return nn.functional.embedding(ids, self.rows).float() * nn.functional.embedding(ids, self.scale)


def quantize(stage: nn.Module) -> nn.Module:
    """Change `stage` in place. It can then be exported, but no longer run in PyTorch."""
    for module in list(stage.modules()):
        if isinstance(module, PreTrainedModel):
            if module.config.model_type in ("bert", "roberta", "xlm-roberta"):
                module.set_attn_implementation(_FUSED_ATTENTION)
            if type(embedding := module.get_input_embeddings()) is nn.Embedding:
                module.set_input_embeddings(Int8Embedding(embedding))
        for name, child in module.named_children():
            if type(child) is nn.Linear and child.weight.numel() >= _SMALLEST_QUANTIZED:
                setattr(module, name, Int8Linear(child))
    return stage


def dequantized(stored: Mapping[str, Tensor], name: str) -> Tensor:
    """The parameter called `name`, from the tensors of an exported stage."""
    if name in stored:
        return stored[name]
    layer = name.removesuffix(".weight")
    if f"{layer}.rows" in stored:
        return stored[f"{layer}.rows"] * stored[f"{layer}.scale"]
    return (stored[f"{layer}.levels"] * stored[f"{layer}.scale"]).T


def _rounded(weight: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    scale = weight.detach().abs().amax(dim=1).clamp(min=1e-8) / limit
    return (weight.detach() / scale[:, None]).round().to(torch.int8), scale


def _fused_attention(
    module: nn.Module, query: Tensor, key: Tensor, value: Tensor, attention_mask: Tensor | None, **_: Any
) -> tuple[Tensor, None]:
    """A window is never padded, so there is no mask."""
    batch, heads, length, size = query.shape
    attended = torch.onnx.ops.symbolic(
        "com.microsoft::MultiHeadAttention",
        [part.transpose(1, 2).flatten(2) for part in (query, key, value)],
        {"num_heads": heads},
        dtype=query.dtype,
        shape=(batch, length, heads * size),
        version=1,
    )
    return attended.view(batch, length, heads, size), None


AttentionInterface.register(_FUSED_ATTENTION, _fused_attention)
