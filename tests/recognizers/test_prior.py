import numpy as np
import pytest

from entailkit.recognizers.lexical.fitting import fit_recipe
from entailkit.recognizers.lexical.methods import DEFAULTS
from entailkit.recognizers.lexical.search import Grams


@pytest.mark.parametrize("direction", [1, -1])
def test_the_quantifier_prior_is_fitted_on_the_training_rows_alone(direction):
    y, rows = np.arange(60) % 2, np.arange(20)
    features = np.random.default_rng(0).normal(size=(60, 4)).astype(np.float32)
    features[:, -1] = (2 * y - 1) * np.where(np.arange(60) < 20, direction, -direction)
    training = fit_recipe(Grams(features, (1, 1, 1, 1)), y, rows, DEFAULTS["quantifiers"])
    assert training.machine.kernel.prior == pytest.approx(direction)
