"""Int8 stand-ins for a network's large layers, which export to ONNX Runtime's fused operators."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AttentionInterface, PreTrainedModel

Peaks = dict[nn.Module, Tensor]

_FUSED_ATTENTION = "vietcoref_onnx"
_SMALLEST_QUANTIZED = 1 << 16  # weights; smaller layers gain little and give the final scores
# Products of full-range weights can saturate on AVX2 without VNNI.
_MATMUL_RANGE = 63
_LOOKUP_RANGE = 127


class Int8Linear(nn.Module):
    """ONNX Runtime rounds the whole input on one scale, so a few large values would drown the rest.

    Two exact rescalings prevent that. Large channels are damped, and their weights raised to match. And where a
    feed-forward block narrows again, large values belong to a few tokens, so each token gets its own scale.
    """

    levels: Tensor
    scale: Tensor
    damping: Tensor | None
    bias: Tensor | None

    def __init__(self, linear: nn.Linear, peaks: Tensor | None) -> None:
        super().__init__()
        self.by_token = linear.in_features == 4 * linear.out_features
        # A layer that was loaded from an export keeps its damping, so that unchanged weights give the same bytes.
        damping = getattr(linear, "damping", None if self.by_token or peaks is None else _damping(peaks))
        levels, scale = _rounded(linear.weight if damping is None else linear.weight / damping, _MATMUL_RANGE)
        self.register_buffer("levels", levels.T.contiguous())
        self.register_buffer("scale", scale)
        self.register_buffer("damping", damping)
        self.register_buffer("bias", None if linear.bias is None else linear.bias.detach())

    def forward(self, inputs: Tensor) -> Tensor:
        if not self.by_token:
            return self._product(inputs if self.damping is None else inputs * self.damping, self.bias)
        peaks = inputs.amax(dim=-1, keepdim=True).clamp(min=1)
        outputs = self._product(inputs * peaks.reciprocal(), None) * peaks
        return outputs if self.bias is None else outputs + self.bias

    def _product(self, inputs: Tensor, bias: Tensor | None) -> Tensor:
        return torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            (inputs, self.levels, self.scale, None, bias),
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


@contextlib.contextmanager
def watching_inputs(network: nn.Module) -> Iterator[Peaks]:
    """Note the largest value that each linear layer meets in each channel while the block runs."""
    peaks: Peaks = {}

    def note(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        peaks[layer] = inputs[0].abs().flatten(0, -2).amax(dim=0).clamp(min=1e-3)

    with contextlib.ExitStack() as hooks:
        for layer in network.modules():
            if isinstance(layer, nn.Linear):
                hooks.enter_context(layer.register_forward_pre_hook(note))
        yield peaks


def quantize(stage: nn.Module, peaks: Peaks) -> None:
    """Change `stage` in place. It can then be exported, but no longer run in PyTorch."""
    for module in list(stage.modules()):
        if isinstance(module, PreTrainedModel):
            if module.config.model_type in ("bert", "roberta", "xlm-roberta"):
                module.set_attn_implementation(_FUSED_ATTENTION)
            if type(embedding := module.get_input_embeddings()) is nn.Embedding:
                module.set_input_embeddings(Int8Embedding(embedding))
        for name, child in module.named_children():
            if type(child) is nn.Linear and child.weight.numel() >= _SMALLEST_QUANTIZED:
                setattr(module, name, Int8Linear(child, peaks.get(child)))


def dequantize(stage: nn.Module, stored: Mapping[str, Tensor]) -> None:
    """Fill `stage` from the tensors of an exported one, by name."""
    stage.load_state_dict({name: _dequantized(stored, name) for name, _ in stage.named_parameters()}, strict=False)
    for name, layer in stage.named_modules():
        if f"{name}.levels" in stored:
            layer.register_buffer("damping", stored.get(f"{name}.damping"), persistent=False)


def _dequantized(stored: Mapping[str, Tensor], name: str) -> Tensor:
    if name in stored:
        return stored[name]
    layer = name.removesuffix(".weight")
    if f"{layer}.rows" in stored:
        return stored[f"{layer}.rows"] * stored[f"{layer}.scale"]
    return (stored[f"{layer}.levels"] * stored[f"{layer}.scale"]).T * stored.get(f"{layer}.damping", 1)


def _damping(peaks: Tensor) -> Tensor | None:
    """Powers of two, so that damping loses nothing to rounding."""
    halvings = ((peaks / peaks.median()).log2() * 0.6).floor().clamp(min=0)
    return (-halvings).exp2() if halvings.any() else None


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
