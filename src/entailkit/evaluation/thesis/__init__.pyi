"""The experiments of Gutierrez Vasques (2012), with results as plain JSON values."""

from .experiments import run_experiment as run_experiment
from .weights import recover_weights as recover_weights
