"""The bundled model, on NumPy and ONNX Runtime."""

from vietcoref.methods.neural.model import NeuralModel

__all__ = ["NeuralModel"]
