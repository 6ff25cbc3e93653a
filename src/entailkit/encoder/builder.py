"""Writing an ONNX graph as ordinary function calls, with its weights in one file beside it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, BinaryIO, TypeAlias

import numpy as np
from onnx import TensorProto, helper, numpy_helper

Value: TypeAlias = str | np.ndarray | np.generic | list[int]

_RUNTIME = "com.microsoft"
_RUNTIME_OPERATORS = {"FusedMatMul", "MatMulIntegerToFloat"}
_INLINE_BYTES = 1024
_ALIGNMENT = 64


class Builder:
    def __init__(self, weights: BinaryIO, weights_name: str) -> None:
        self._weights, self._weights_name = weights, weights_name
        self._nodes: list[Any] = []
        self._inputs: list[Any] = []
        self._constants: list[Any] = []

    def input(self, name: str, dtype: type, shape: Sequence[int | str]) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def constant(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        array = np.array(value, np.int64) if isinstance(value, list) else np.asarray(value)
        name = f"constant{len(self._constants)}"
        if array.nbytes <= _INLINE_BYTES:
            self._constants.append(numpy_helper.from_array(array, name))
            return name
        self._weights.write(bytes(-self._weights.tell() % _ALIGNMENT))
        tensor = TensorProto(
            name=name,
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        place = {
            "location": self._weights_name,
            "offset": self._weights.tell(),
            "length": array.nbytes,
        }
        for key, entry in place.items():
            tensor.external_data.add(key=key, value=str(entry))
        self._weights.write(array.tobytes())
        self._constants.append(tensor)
        return name

    def several(self, count: int, operator: str, *inputs: Value, **attributes: Any) -> list[str]:
        """Add a node with `count` outputs, and return their names."""
        name = f"{operator}{len(self._nodes)}"
        outputs = [f"{name}.{number}" for number in range(count)]
        domain = _RUNTIME if operator in _RUNTIME_OPERATORS else ""
        names = [self.constant(value) for value in inputs]
        self._nodes.append(
            helper.make_node(operator, names, outputs, name, domain=domain, **attributes)
        )
        return outputs

    def __call__(self, operator: str, *inputs: Value, **attributes: Any) -> str:
        return self.several(1, operator, *inputs, **attributes)[0]

    def model(self, output: str) -> Any:
        result = helper.make_tensor_value_info(output, TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "encoder", self._inputs, [result], self._constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9)
