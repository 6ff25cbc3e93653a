"""From a DeBERTa-v3 model folder to the files that a session loads."""

from __future__ import annotations

import copy
import io
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from entailkit.encoder.builder import Builder
from entailkit.encoder.checkpoint import Weights, input_limit, read_json
from entailkit.encoder.graph import Deberta
from entailkit.encoder.session import GRAPH, PROBE, UNSIGNED_GRAPH
from entailkit.encoder.vocabulary import store_tokenizer

_WEIGHTS = "weights.bin"


def _with_unsigned_weights(model: Any) -> Any:
    """The same sums from uint8 weights, which are made from the stored ones as the graph loads."""
    model = copy.deepcopy(model)
    model.graph.initializer.append(numpy_helper.from_array(np.array(128, np.uint8), "zero"))
    nodes = []
    for node in model.graph.node:
        if node.op_type == "MatMulIntegerToFloat":
            name = node.input[1]
            nodes += [
                helper.make_node("Cast", [name], [f"{name}.bits"], to=TensorProto.UINT8),
                helper.make_node("BitwiseXor", [f"{name}.bits", "zero"], [f"{name}.unsigned"]),
            ]
            node.input[1] = f"{name}.unsigned"
            node.input.append("zero")
        nodes.append(copy.deepcopy(node))
    del model.graph.node[:]
    model.graph.node.extend(nodes)
    return model


def _probe() -> Any:
    """A graph that sums 64 products of its input with the largest weight."""
    node = Builder(io.BytesIO(), _WEIGHTS)
    levels, one = node.input("levels", np.uint8, ["rows", 64]), np.float32(1)
    weights = np.full((64, 16), 127, np.int8)
    return node.model(node("MatMulIntegerToFloat", levels, weights, one, one))


def convert(source: Path, target: Path, int8: bool, delta: str | None = None) -> None:
    store_tokenizer(source, target)
    config = read_json(source / "config.json")
    with (target / _WEIGHTS).open("wb") as stream:
        node = Builder(stream, _WEIGHTS)
        model = node.model(
            Deberta(node, config, Weights(source, delta), input_limit(source), int8).logits()
        )
    graphs = {GRAPH: model, UNSIGNED_GRAPH: _with_unsigned_weights(model), PROBE: _probe()}
    for name, graph in graphs.items():
        (target / name).write_bytes(graph.SerializeToString())
