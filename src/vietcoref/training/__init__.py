"""Train, distil and export models. This is the bundled model's only use of PyTorch."""
