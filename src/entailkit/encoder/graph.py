"""DeBERTa-v3 (He et al. 2021) as an ONNX graph, from word pieces to logits.

All rows of a batch have one length, so there is no padding and no mask. Products of floats are
taken pair by pair, as their last digits depend on the shapes of the matrices.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from onnx import TensorProto

from entailkit._runtime.progress import progress
from entailkit.encoder.builder import Builder
from entailkit.encoder.checkpoint import Weights
from entailkit.encoder.products import FloatProducts, Int8Products


def _position_rows(config: dict[str, Any], limit: int) -> np.ndarray:
    """The row of the relative embeddings for each distance from 1 - limit to limit - 1."""
    farthest = config.get("max_relative_positions", -1)
    farthest = farthest if farthest > 0 else config.get("max_position_embeddings", 512)
    buckets = config.get("position_buckets", -1)
    distances = np.arange(1 - limit, limit)
    if buckets <= 0:
        return np.clip(distances + farthest, 0, 2 * farthest - 1)
    exact = buckets // 2
    # In float32, as in training: the ceiling falls elsewhere in float64.
    ratios = np.maximum(np.abs(distances), exact).astype(np.float32) / exact
    far = np.ceil(np.log(ratios) / np.log(np.float32((farthest - 1) / exact)) * (exact - 1)) + exact
    rows = np.where(np.abs(distances) <= exact, distances, np.sign(distances) * far)
    return np.clip(rows.astype(np.int64) + buckets, 0, 2 * buckets - 1)


class Deberta:
    def __init__(
        self, node: Builder, config: dict[str, Any], weights: Weights, limit: int, int8: bool
    ) -> None:
        self.node, self.config, self.weights, self.limit = node, config, weights, limit
        self.int8 = int8
        self.products = (Int8Products if int8 else FloatProducts)(node)
        self.width, self.heads = config["hidden_size"], config["num_attention_heads"]
        self.head_width = self.width // self.heads
        self.epsilon = float(config.get("layer_norm_eps", 1e-7))
        self.relative = self._relative_embeddings()
        self.pieces = node.input("pieces", np.int64, ["batch", "length"])
        self.length = node("Shape", self.pieces, start=1)
        batch = node("Shape", self.pieces, end=1)
        self.rows = node("Concat", [self.heads], batch, axis=0)
        self.flat = node("Concat", self.rows, [-1], axis=0)
        self.by_head = node("Concat", [-1], batch, self.length, [self.head_width], axis=0)
        self.by_key = node("Concat", self.flat, self.length, axis=0)
        self._index_positions()

    def logits(self) -> str:
        node, count = self.node, self.config["num_hidden_layers"]
        table = self.weights.stored("deberta.embeddings.word_embeddings.weight")
        # onnxruntime maps the table from its file, and so reads only the rows that are used.
        table = table.astype(np.float16 if self.int8 else np.float32, copy=False)
        x = node("Gather", table, node("Reshape", self.pieces, [-1]))
        x = self._normalised(node("Cast", x, to=TensorProto.FLOAT), "deberta.embeddings")
        for number in progress(range(count), "Converting the encoder", count, "layers"):
            x = self._layer(x, f"deberta.encoder.layer.{number}", last=number == count - 1)
        pooled = node("Gelu", self._column_product(node("Unsqueeze", x, [2]), "pooler.dense"))
        return node("Squeeze", self._column_product(pooled, "classifier"), [2])

    def _column_product(self, columns: str, name: str) -> str:
        weight, bias = self._parameters(name)
        return self.node("Add", self.node("MatMul", weight, columns), bias[:, None])

    def _parameters(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def _normalised(self, x: str, name: str) -> str:
        # An Add and this are several times as fast as the fused SkipLayerNormalization.
        gain, bias = self._parameters(f"{name}.LayerNorm")
        return self.node("LayerNormalization", x, gain, bias, epsilon=self.epsilon)

    def _relative_embeddings(self) -> np.ndarray:
        table = self.weights["deberta.encoder.rel_embeddings.weight"]
        if "layer_norm" not in self.config.get("norm_rel_ebd", "none").lower():
            return table
        gain, bias = self._parameters("deberta.encoder.LayerNorm")
        spread = np.sqrt(table.var(axis=1, keepdims=True) + self.epsilon)
        return (table - table.mean(axis=1, keepdims=True)) / spread * gain + bias

    def _index_positions(self) -> None:
        """Once a call: the relative embeddings in reach, and which one each (query, key) takes."""
        node = self.node
        places = node("Range", np.int64(0), node("Squeeze", self.length), np.int64(1))
        queries = node("Unsqueeze", places, [1])
        distances = node("Sub", node("Add", queries, [self.limit - 1]), places)
        rows = node("Gather", _position_rows(self.config, self.limit), distances)
        listed = node("Reshape", rows, [-1])
        self.first, self.end = (
            node("ReduceMin", listed),
            node("Add", node("ReduceMax", listed), [1]),
        )
        rows, reach = node("Sub", rows, self.first), node("Sub", self.end, self.first)
        shape = node("Concat", self.rows, [1], axis=0)

        def flat_index(tokens: str) -> str:
            index = node("Reshape", node("Add", rows, node("Mul", tokens, reach)), [-1])
            return node("Expand", node("Cast", index, to=TensorProto.INT32), shape)

        self.query_index, self.key_index = flat_index(queries), flat_index(places)

    def _position_scores(self, x: str, index: str, weight: np.ndarray, bias: np.ndarray) -> str:
        """Each token against each relative position, whose projection is computed here, once."""
        node = self.node
        table = (self.relative @ weight.T + bias).T.reshape(self.heads, 1, self.head_width, -1)
        scores = node("MatMul", x, node("Slice", table, self.first, self.end, [3]))
        return node("GatherElements", node("Reshape", scores, self.flat), index, axis=2)

    def _attention(self, x: str, name: str, last: bool) -> str:
        node = self.node
        query, key, value = (
            self._parameters(f"{name}.{part}_proj") for part in ("query", "key", "value")
        )
        scale = np.float32((3 * self.head_width) ** -0.5)
        query = (query[0] * scale, query[1] * scale)
        joined = self.products.after_norm(
            x, *map(np.concatenate, zip(query, key, value, strict=True))
        )
        joined = node("Reshape", joined, [-1, 3 * self.heads, self.head_width])
        joined = node("Reshape", node("Transpose", joined, perm=[1, 0, 2]), self.by_head)
        queries, keys, values = node.several(3, "Split", joined, axis=0, num_outputs=3)
        query_index, key_index = self.query_index, self.key_index
        if last:
            queries = node("Slice", queries, [0], [1], [2])
            query_index = node("Slice", query_index, [0], self.length, [2])
            key_index = node("Slice", key_index, [0], self.length, [2])
        by_position = node(
            "Add",
            self._position_scores(queries, query_index, *key),
            self._position_scores(keys, key_index, *query),
        )
        by_content = node("FusedMatMul", queries, keys, transB=1)
        scores = node("Add", by_content, node("Reshape", by_position, self.by_key))
        mixed = node("MatMul", node("Softmax", scores, axis=-1), values)
        mixed = node("Reshape", mixed, [self.heads, -1, self.head_width])
        return node("Reshape", node("Transpose", mixed, perm=[1, 0, 2]), [-1, self.width])

    def _layer(self, x: str, name: str, last: bool) -> str:
        """The last layer is computed for the first token alone, as the head reads no other."""
        node, products = self.node, self.products
        mixed = self._attention(x, f"{name}.attention.self", last)
        if last:
            x = node("Slice", x, [0], [np.iinfo(np.int32).max], [0], self.length)
        mixed = products.linear(mixed, *self._parameters(f"{name}.attention.output.dense"))
        x = self._normalised(node("Add", mixed, x), f"{name}.attention.output")
        wide = node("Gelu", products.after_norm(x, *self._parameters(f"{name}.intermediate.dense")))
        narrow = products.after_gelu(wide, *self._parameters(f"{name}.output.dense"))
        return self._normalised(node("Add", narrow, x), f"{name}.output")
