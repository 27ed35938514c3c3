"""Writes PyTorch's default ONNX exports for onnx_runtime_test.cc.

It needs torch, onnx and onnxscript; run it in this folder.
"""

from collections.abc import Callable
from pathlib import Path

import onnx
import torch
from torch.nn import functional

Layer = Callable[[torch.Tensor], torch.Tensor]


class Network(torch.nn.Module):  # type: ignore[misc]
    """Its map is a function of the first channel, which it takes by a convolution."""

    def __init__(self, channels: int, then: Layer) -> None:
        super().__init__()
        self.first = torch.nn.Conv2d(channels, 1, 11, padding=5, bias=False)
        self.first.weight.data.zero_()[0, 0, 5, 5] = 1
        self.then = then

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        return self.then(self.first(image))


def with_skip(x: torch.Tensor) -> torch.Tensor:
    """As in a U-Net, its sides must be multiples of 8."""
    coarse = functional.interpolate(functional.max_pool2d(x, 8), scale_factor=8)
    return torch.cat([x, coarse], 1).amin(1, keepdim=True)


def export(name: str, network: Network, image: torch.Tensor, **options: object) -> None:
    """Leaves out the debugging records, which hold local paths."""
    torch.onnx.export(network.eval(), (image,), name, **options)
    model = onnx.load(name, load_external_data=False)
    for node in model.graph.node:
        del node.metadata_props[:]
    onnx.save(model, name)
    if Path(name + ".data").stat().st_size == 0:
        Path(name + ".data").unlink()


free = torch.export.Dim.AUTO
export("flip.onnx", Network(3, lambda x: x.flip(3)), torch.zeros(1, 3, 20, 30))
export(
    "grey_half_batch.onnx",
    Network(1, lambda x: x).half(),
    torch.zeros(2, 1, 20, 30).half(),
)
export(
    "skip.onnx",
    Network(3, with_skip),
    torch.zeros(1, 3, 32, 64),
    dynamic_shapes=[{2: free, 3: free}],
)
