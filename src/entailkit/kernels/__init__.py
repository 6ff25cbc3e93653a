"""Tree kernels, compiled and on every core, whose Gram matrices scikit-learn takes as they are."""

from entailkit.kernels.base import Kernel
from entailkit.kernels.distributed import DistributedSmoothedKernel, DistributedTrees
from entailkit.kernels.pairs import BothSidesKernel, RuleKernel, TokenSimilarityKernel
from entailkit.kernels.subset import SmoothedTreeKernel, SubsetTreeKernel

__all__ = [
    "BothSidesKernel",
    "DistributedSmoothedKernel",
    "DistributedTrees",
    "Kernel",
    "RuleKernel",
    "SmoothedTreeKernel",
    "SubsetTreeKernel",
    "TokenSimilarityKernel",
]
