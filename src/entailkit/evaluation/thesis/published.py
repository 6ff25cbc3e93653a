"""The percentages of Gutierrez Vasques (2012), tables 3.1 to 3.4 and 4.1 to 4.5."""

from __future__ import annotations

from typing import Any

# By set, method and regime: the table, accuracy, and precision, recall and F where it has them.
_OVERALL: dict[tuple[str, str, str], tuple[Any, ...]] = {
    ("nouns", "cubic", "10-fold"): ("3.1", 88.6, 88.6, 88.6, 88.5),
    ("nouns", "balapinc", "an-to-nouns"): ("3.1", 70.4, 65.2, 87.5, 74.7),
    ("nouns", "balapinc", "upper"): ("3.1", 70.1, 64.4, 90.0, 75.1),
    ("nouns", "cubic", "an-to-nouns"): ("3.1", 69.3, 69.3, 69.3, 69.3),
    ("nouns", "cosine", "upper"): ("3.1", 57.6, 57.7, 57.6, 57.5),
    ("nouns", "frequency", "upper"): ("3.1", 53.3, 52.1, 52.1, 51.8),
    ("quantifiers", "cubic", "pair-out"): ("3.4", 78.1, 76.7, 77.0, 76.8),
    ("quantifiers", "cubic", "quantifier-out"): ("3.4", 71.0, 70.1, 65.3, 68.0),
    ("quantifiers", "cubic", "bare-pair-out"): ("3.4", 70.2, 67.9, 69.8, 68.9),
    ("quantifiers", "cubic", "bare-quantifier-out"): ("3.4", 56.0, 53.3, 52.9, 53.1),
    ("quantifiers", "cosine", "upper"): ("3.4", 53.1, 52.9, 52.3, 52.3),
    ("quantifiers", "balapinc", "an-to-quantifiers"): ("3.4", 52.5, 46.7, 5.6, 10.0),
    ("quantifiers", "cubic", "an-to-quantifiers"): ("3.4", 52.4, 2.8, 42.9, 5.2),
    ("quantifiers", "frequency", "upper"): ("3.4", 50.2, 51.0, 47.4, 49.1),
    ("quantifiers", "balapinc", "upper"): ("3.4", 47.2, 47.1, 100.0, 64.1),
    ("quantifiers", "linear", "quantifier-out"): ("4.3", 70.23),
    ("quantifiers", "quadratic", "quantifier-out"): ("4.3", 71.10),
    ("quantifiers", "quadratic-inhomogeneous", "quantifier-out"): ("4.3", 70.93),
    ("quantifiers", "linear", "pair-out"): ("4.4", 77.12),
    ("quantifiers", "quadratic", "pair-out"): ("4.4", 78.47),
    ("quantifiers", "quadratic-inhomogeneous", "pair-out"): ("4.4", 78.51),
    ("nouns", "linear", "quantifiers-to-nouns"): ("4.5", 52.38),
    ("nouns", "quadratic", "quantifiers-to-nouns"): ("4.5", 52.74),
    ("an", "linear", "quantifiers-to-an"): ("4.5", 48.63),
    ("an", "quadratic", "quantifiers-to-an"): ("4.5", 52.30),
}

# By what a fold holds out: instances, then accuracy and C for each of these kernels.
_KERNELS = ("linear", "quadratic", "quadratic-inhomogeneous", "cubic")
_Folds = dict[str, tuple[int, tuple[float, ...], tuple[float, ...]]]
_PAIR_OUT: _Folds = {
    "all / some": (1054, (99.05, 99.15, 99.15, 99.05), (0.001, 1, 1, 1)),
    "all / several": (557, (97.85, 98.92, 98.92, 98.74), (0.005, 0.1, 0.1, 1)),
    "each / some": (656, (97.56, 98.63, 98.63, 98.63), (0.001, 1, 1, 1)),
    "all / many": (873, (92.90, 90.49, 91.41, 88.43), (0.0001, 1, 0.01, 1)),
    "much / some": (248, (87.10, 88.71, 88.71, 87.5), (0.0001, 0.1, 0.1, 1)),
    "every / many": (460, (89.35, 88.70, 88.70, 86.96), (0.001, 1, 0.1, 1)),
    "many / some": (951, (80.44, 90.01, 90.01, 86.44), (0.001, 1, 1, 1)),
    "all / most": (465, (89.46, 83.40, 84.52, 84.52), (0.0001, 1, 1, 1)),
    "several / some": (580, (56.72, 75.69, 75.69, 75.69), (0.0001, 1, 1, 1)),
    "both / some": (573, (70.16, 58.46, 58.46, 56.2), (0.0001, 0.1, 0.1, 1)),
    "many / several": (594, (24.24, 16.67, 21.89, 19.02), (0.001, 0.01, 0.1, 1)),
    "most / many": (463, (23.76, 18.14, 17.06, 18.14), (0.001, 1, 0.1, 1)),
    "both / either": (63, (6.35, 4.76, 6.35, 1.59), (0.0001, 1, 0.1, 1)),
    "some / every": (484, (99.79, 99.79, 99.79, 99.38), (0.0001, 1, 0.01, 1)),
    "several / all": (557, (98.74, 99.46, 99.46, 99.28), (0.005, 0.1, 1, 1)),
    "several / every": (378, (100.00, 99.21, 99.21, 99.21), (0.0001, 0.1, 0.1, 1)),
    "some / all": (1054, (98.96, 99.34, 98.86, 98.96), (0.001, 0.1, 1, 1)),
    "many / every": (460, (98.91, 98.26, 98.26, 98.26), (0.0001, 0.1, 0.1, 1)),
    "some / each": (656, (98.48, 97.56, 98.63, 97.56), (0.0001, 1, 0.01, 1)),
    "few / all": (157, (98.09, 98.73, 98.73, 97.45), (0.0001, 0.1, 0.1, 1)),
    "many / all": (873, (97.14, 97.94, 96.33, 96.56), (0.001, 0.01, 1, 1)),
    "both / most": (369, (86.45, 95.39, 96.21, 94.04), (0.001, 0.1, 1, 1)),
    "several / few": (143, (88.11, 91.61, 93.01, 93.71), (0.005, 1, 0.1, 1)),
    "both / many": (541, (41.04, 67.84, 67.84, 73.38), (0.0001, 0.01, 0.01, 1)),
    "many / most": (463, (54.86, 66.31, 64.79, 64.79), (0.0001, 0.1, 1, 1)),
    "either / both": (63, (44.44, 60.32, 52.38, 61.9), (0.0001, 0.1, 0.01, 1)),
    "many / no": (714, (58.12, 55.04, 55.04, 51.68), (0.001, 1, 1, 1)),
    "some / many": (951, (48.27, 47.00, 47.00, 49.21), (0.0001, 0.1, 0.1, 1)),
    "few / many": (161, (39.13, 20.50, 22.98, 20.5), (0.0001, 0.1, 1, 1)),
    "both / several": (431, (12.53, 11.83, 8.58, 14.62), (0.001, 1, 0.01, 1)),
}
_QUANTIFIER_OUT: _Folds = {
    "each": (1312, (97.79, 98.40, 98.40, 98.02), (0.0001, 0.1, 0.1, 1)),
    "every": (1782, (97.42, 95.62, 95.51, 95.12), (0.0001, 0.1, 1, 1)),
    "much": (248, (85.89, 88.31, 88.31, 87.1), (0.0001, 0.1, 1, 1)),
    "all": (5590, (79.80, 81.06, 80.52, 80.59), (0.0001, 0.1, 1, 1)),
    "several": (3240, (73.86, 78.21, 79.78, 79.29), (0.0001, 0.01, 0.1, 1)),
    "many": (7504, (77.23, 77.49, 77.49, 77.19), (0.0001, 0.01, 0.01, 1)),
    "few": (461, (78.96, 66.38, 66.38, 67.46), (0.0001, 0.1, 0.1, 1)),
    "most": (1760, (60.40, 58.35, 58.30, 60.23), (0.001, 1, 0.1, 1)),
    "some": (7207, (53.25, 55.14, 54.11, 55.09), (0.0001, 1, 0.01, 1)),
    "no": (714, (59.10, 53.08, 53.08, 53.22), (0.0001, 0.1, 0.1, 1)),
    "both": (2040, (42.16, 44.26, 44.66, 43.73), (0.0001, 0.01, 0.01, 1)),
    "either": (126, (27.78, 38.09, 41.27, 34.13), (0.0001, 0.1, 1, 1)),
}


def published_result(test_set: str, method: str, regime: str) -> dict[str, Any] | None:
    """The thesis's table and scores, from 0 to 1, if it tried this."""
    if (found := _OVERALL.get((test_set, method, regime))) is None:
        return None
    scores = zip(("accuracy", "precision", "recall", "f1"), found[1:], strict=False)
    return {"table": found[0]} | {name: round(value / 100, 4) for name, value in scores}


def published_fold(method: str, regime: str, held_out: str) -> dict[str, Any] | None:
    folds = {"pair-out": _PAIR_OUT, "quantifier-out": _QUANTIFIER_OUT}.get(regime, {})
    if held_out not in folds or method not in _KERNELS:
        return None
    (n, accuracies, costs), column = folds[held_out], _KERNELS.index(method)
    return {"n": n, "accuracy": round(accuracies[column] / 100, 4), "C": costs[column]}
