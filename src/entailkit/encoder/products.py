"""The graph's matrix products, in float32 or in int8.

Weights have a scale for each output channel, and activations one for each token. The sums of
integers are exact, so no token's result depends on the others in its batch.
"""

from __future__ import annotations

import math

import numpy as np

from entailkit.encoder.builder import Builder

_GELU_FLOOR = 0.17  # GELU is never below minus this,
_GELU_ZERO = 24  # so most of the 256 levels can go to positive values.
_TINY = np.float32(1e-12)
# A few huge activations would flatten all the others. Wide models have them after GELU, and narrow
# ones after normalisation. These are the sizes of the rotations that spread them.
_WIDEST_NARROW = 384
_GELU_ROTATION, _NORM_ROTATION = 64, 16


def _rotation(size: int) -> np.ndarray:
    """An orthogonal matrix that spreads any one coordinate evenly over all."""
    from scipy.linalg import hadamard

    # Random signs, or the mean of the activations would gather in the first coordinate.
    signs = np.random.default_rng(0).choice([-1, 1], (size, 1))
    return (signs * hadamard(size) / size**0.5).astype(np.float32)


class FloatProducts:
    def __init__(self, node: Builder) -> None:
        self.node = node

    def linear(self, x: str, weight: np.ndarray, bias: np.ndarray) -> str:
        return self.node("Add", self.node("MatMul", x, weight.T), bias)

    def after_gelu(self, x: str, weight: np.ndarray, bias: np.ndarray) -> str:
        return self.linear(x, weight, bias)

    def after_norm(self, x: str, weight: np.ndarray, bias: np.ndarray) -> str:
        return self.linear(x, weight, bias)


class Int8Products(FloatProducts):
    def linear(self, x: str, weight: np.ndarray, bias: np.ndarray) -> str:
        largest = self.node("ReduceMax", self.node("Abs", x), [1])
        step = self.node("Mul", largest, np.float32(1 / 127))
        return self._product(x, self.node("Add", step, _TINY), 128, weight, bias)

    def after_gelu(self, x: str, weight: np.ndarray, bias: np.ndarray) -> str:
        node = self.node
        if len(weight) > _WIDEST_NARROW:
            return self.linear(*self._rotated(x, weight, _GELU_ROTATION), bias)
        step = node("Mul", node("ReduceMax", x, [1]), np.float32(1 / (255 - _GELU_ZERO)))
        step = node("Max", step, np.float32(_GELU_FLOOR / _GELU_ZERO))
        return self._product(x, step, _GELU_ZERO, weight, bias)

    def after_norm(self, x: str, weight: np.ndarray, bias: np.ndarray) -> str:
        if weight.shape[1] <= _WIDEST_NARROW:
            x, weight = self._rotated(x, weight, _NORM_ROTATION)
        return self.linear(x, weight, bias)

    def _rotated(self, x: str, weight: np.ndarray, size: int) -> tuple[str, np.ndarray]:
        """Rotating blocks of activations and weights alike leaves their product as it was."""
        node, width = self.node, weight.shape[1]
        rotation = _rotation(math.gcd(size, width))
        blocks = node("MatMul", node("Reshape", x, [-1, len(rotation)]), rotation)
        turned = weight.reshape(-1, len(rotation)) @ rotation
        return node("Reshape", blocks, [-1, width]), turned.reshape(weight.shape)

    def _product(self, x: str, step: str, zero: int, weight: np.ndarray, bias: np.ndarray) -> str:
        node = self.node
        scales = np.abs(weight).max(axis=1) / 127 + _TINY
        integers = np.rint(weight.T / scales).astype(np.int8)
        zeros = node("Expand", np.uint8(zero), node("Shape", x, end=1))
        levels = node("QuantizeLinear", x, node("Reshape", step, [-1]), zeros, axis=0)
        sums = node("MatMulIntegerToFloat", levels, integers, np.float32(1), scales, np.uint8(zero))
        return node("Add", node("Mul", sums, step), bias)
