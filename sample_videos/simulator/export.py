"""Writing a trained network where OpenCV will read it."""

import io
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import nn


def export(network: nn.Module, shape: tuple[int, ...], path: Path, *, any_size: bool = False) -> None:
    """The weights are stored as 16-bit floats, which halves the file, and are widened again as it is read."""
    torch.onnx.export(
        network.eval(),
        (torch.zeros(2, *shape),),
        written := io.BytesIO(),
        dynamo=False,
        input_names=["pictures"],
        dynamic_axes={"pictures": {0: "count", 2: "rows", 3: "columns"} if any_size else {0: "count"}},
    )
    model = onnx.load_from_string(written.getvalue())
    for weights in model.graph.initializer:
        wide, narrow = weights.name, f"{weights.name}.half"
        halves = onnx.numpy_helper.to_array(weights).astype(np.float16)
        weights.CopyFrom(onnx.numpy_helper.from_array(halves, narrow))
        model.graph.node.insert(0, onnx.helper.make_node("Cast", [narrow], [wide], to=onnx.TensorProto.FLOAT))
    onnx.save(model, path)
