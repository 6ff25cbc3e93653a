import re
import tomllib
import warnings
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]


def test_every_shipped_folder_has_a_licence_that_the_wheel_declares():
    rows = re.findall(r"^\| (`.*?) \| (.*?) \|", (CHECKOUT / "LICENSES/DATA.md").read_text(), re.M)
    listed = {name for names, _ in rows for name in re.findall(r"\w+", names)}
    assert listed == {f.parent.name for f in CHECKOUT.glob("src/entailkit/data/*/manifest.json")}
    licences = {name for _, names in rows for name in names.split(" AND ")}
    assert licences | {"MIT"} == set(PROJECT["license"].replace("LicenseRef-", "").split(" AND "))


@pytest.mark.parametrize(
    ("kind", "module"), [(DeprecationWarning, "entailkit.space"), (FutureWarning, "sklearn.svm")]
)
def test_a_deprecated_call_fails_the_tests(kind, module):
    with pytest.raises(kind):
        warnings.warn_explicit("going away", kind, "file.py", 1, module)
