"""Writes the networks of network_file_test.cc. It needs torch and onnx; run it in this folder."""

import io
import zipfile

import torch


def network(weights: list[list[float]]) -> torch.nn.Module:
    """Each output channel is a weighted sum of red, green and blue."""
    layer = torch.nn.Conv2d(3, len(weights), 1, bias=False)
    layer.weight.data = torch.tensor(weights)[:, :, None, None]
    return layer


def save(module: torch.jit.ScriptModule, path: str) -> None:
    """Leaves out the debugging records, which hold local paths."""
    whole = io.BytesIO()
    torch.jit.save(module, whole)
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(path, "w") as target:
        for entry in source.infolist():
            if not entry.filename.endswith(".debug_pkl"):
                target.writestr(entry.filename, source.read(entry))


picture = torch.zeros(1, 3, 4, 6)
red_and_blue = network([[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]])
save(torch.jit.trace(red_and_blue, picture), "red_and_blue.pt")
torch.onnx.export(
    red_and_blue,
    (picture,),
    "red_and_blue.onnx",
    input_names=["picture"],
    dynamic_axes={"picture": {2: "height", 3: "width"}},
    dynamo=False,
)
save(torch.jit.trace(torch.nn.Flatten(), picture), "flat.pt")
