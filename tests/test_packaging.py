import re
import tomllib
import warnings
from pathlib import Path

import pytest
from packaging.requirements import Requirement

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


@pytest.mark.parametrize(("machine", "newest"), [("x86_64", "0.62.1"), ("arm64", "0.63.0")])
def test_an_intel_mac_gets_a_numba_that_has_a_wheel(machine, newest):
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    allowed = ["0.62.1", "0.63.0"]
    for each in map(Requirement, PROJECT["dependencies"]):
        if each.name == "numba" and (not each.marker or each.marker.evaluate(mac)):
            allowed = list(each.specifier.filter(allowed))
    assert allowed[-1] == newest
