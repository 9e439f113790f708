"""Write a network as a model folder, and read one back for more training.

Every weight keeps its PyTorch name in the graphs. Large matrices are stored as int8 with a scale
for each row, and each transformer layer has a file of its own, so frozen layers never change on disk.
"""

import contextlib
import copy
import logging
import re
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import onnx
import onnxscript.optimizer
import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel

from vietcoref.methods.neural.config import GRAPHS, TOKENIZER_FILE
from vietcoref.methods.neural.features import token_features
from vietcoref.methods.neural.model import opening_model, read_windower
from vietcoref.methods.neural.network import Floats, PairScores
from vietcoref.methods.neural.windows import Ints
from vietcoref.text import tokenize
from vietcoref.training.network import CorefNetwork
from vietcoref.training.quantize import dequantize, quantize, watching_inputs

# The channels that run large are much the same for any text, so a short one shows them.
_SAMPLE = """Bà Lan sống ở Huế. Bà ấy dạy toán tại Trường Quốc Học từ năm 1998.
Con trai của bà, anh Minh, nói: "Mẹ tôi sẽ về hưu (vào tháng 6)". Họ đã gặp ông David Brown ở London."""
_OPSET = 20
_LAYER = re.compile(r"transformer\..*?\.(\d+)\.")
_SMALLEST_EXTERNAL = 1024  # bytes; shape inference must be able to read the small constants


def export(network: CorefNetwork, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    network = copy.deepcopy(network).cpu().eval()
    network.windower.tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    network.encoder.transformer.config.save_pretrained(folder)

    tokens = tokenize(_SAMPLE)
    window = next(network.windower.cut(tokens))
    features, spans = token_features(tokens)[: len(window.view)], np.array([[0, 1], [0, 0], [4, 4], [6, 7], [9, 11]])
    with watching_inputs(network) as peaks:
        states, _ = network.encode(window.pieces, window.anchors)
        vectors, traits = network.pool(states, features, spans)
        network.link(vectors, traits)
    signatures: dict[str, tuple[dict[str, Ints | Floats], Sequence[str]]] = {
        "encoder": ({"pieces": window.pieces, "anchors": window.anchors}, ["states", "span_logits"]),
        "pooler": ({"states": states, "features": features, "spans": spans}, ["vectors", "traits"]),
        "linker": ({"vectors": vectors, "traits": traits}, PairScores._fields),
    }
    for graph, (inputs, outputs) in signatures.items():
        stage = getattr(network, graph)
        quantize(stage, peaks)
        batch = {name: torch.tensor(array)[None] for name, array in inputs.items()}
        _write_graph(stage, batch, list(outputs), folder / f"{graph}.onnx")
    # Last, so that a folder cut short by a kill is not taken for a model.
    network.windower.config.write(folder)


def load_exported(folder: Path) -> CorefNetwork:
    """The network in a model folder, with its weights dequantized."""
    with opening_model(folder):
        windower = read_windower(folder)
        transformer = AutoModel.from_config(AutoConfig.from_pretrained(folder), dtype=torch.float32)
        network = CorefNetwork(transformer, windower)
        for graph in GRAPHS:
            dequantize(getattr(network, graph), _read_weights(folder / f"{graph}.onnx"))
    return network.eval()


def _write_graph(stage: nn.Module, inputs: dict[str, Tensor], outputs: list[str], path: Path) -> None:
    with _quiet_exporter():
        program = torch.onnx.export(
            stage,
            kwargs=inputs,
            output_names=outputs,
            dynamic_shapes={name: {1: torch.export.Dim.DYNAMIC} for name in inputs},
            opset_version=_OPSET,
            optimize=False,
            verbose=False,
        )
        assert program is not None
        # The optimizer folds and merges constants, which would lose their names; it leaves inputs alone.
        graph = program.model.graph
        weights = [value for name, value in graph.initializers.items() if name in stage.state_dict()]
        graph.inputs.extend(weights)
        onnxscript.optimizer.optimize(program.model)
        for weight in weights:
            if weight in graph.inputs:
                graph.inputs.remove(weight)
    model = program.model_proto
    # The exporter notes source paths and stack traces on everything.
    saved = model.graph
    for items in ([saved], saved.node, saved.input, saved.output, saved.value_info, saved.initializer):
        for item in items:
            item.ClearField("metadata_props")
    _move_weights_out(model, path)
    onnx.save(model, path)


def _move_weights_out(model: onnx.ModelProto, path: Path) -> None:
    for stale in path.parent.glob(f"{path.stem}-*.bin"):
        stale.unlink()
    for tensor in sorted(model.graph.initializer, key=lambda tensor: tensor.name):
        if len(tensor.raw_data) >= _SMALLEST_EXTERNAL:
            layer = _LAYER.match(tensor.name)
            part = f"layer-{layer[1]}" if layer else "embeddings" if "embeddings" in tensor.name else "heads"
            file = path.with_name(f"{path.stem}-{part}.bin")
            file.touch()  # left to onnx, only its owner could read it
            onnx.external_data_helper.set_external_data(tensor, file.name)


def _read_weights(path: Path) -> dict[str, Tensor]:
    weights = {}
    for tensor in onnx.load(path, load_external_data=False).graph.initializer:
        if onnx.external_data_helper.uses_external_data(tensor):
            # onnx's own loader refuses hard links, which is how uv and conda install files.
            place = onnx.external_data_helper.ExternalDataInfo(tensor)
            file = path.with_name(place.location)
            tensor.raw_data = np.fromfile(file, np.uint8, place.length or -1, offset=place.offset or 0).tobytes()
            tensor.data_location = onnx.TensorProto.DEFAULT
        weights[tensor.name] = torch.from_numpy(onnx.numpy_helper.to_array(tensor).copy())
    return weights


@contextlib.contextmanager
def _quiet_exporter() -> Iterator[None]:
    """The exporter warns of its own internals, which a user cannot act on."""
    before = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(before)
