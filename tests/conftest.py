import os
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

PUBLIC_DATA = Path(os.environ.get("ENTAILKIT_DATA", Path(__file__).parents[2] / "shared" / "data"))


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data sets, which is not part of the project."""
    if not PUBLIC_DATA.is_dir():
        pytest.skip("needs the public data sets: set ENTAILKIT_DATA to their folder")
    return PUBLIC_DATA


@pytest.fixture(scope="session")
def run():
    """Run the real command in a new process. Slow: for exit codes, pipes and signals."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "entailkit", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, check=False, **options)

    return run


@pytest.fixture
def cli():
    """Run a command in this process and return its stdout. Errors arrive as exceptions."""
    from typer.testing import CliRunner

    from entailkit.cli.app import app

    def cli(*arguments, input=None):
        result = CliRunner().invoke(app, list(map(str, arguments)), input, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return cli


@pytest.fixture(scope="session")
def parse():
    from entailkit.syntax.parser import shared_parser

    return shared_parser().parse


@pytest.fixture(scope="session")
def toy_pairs():
    """Generated (premise, hypothesis, label) triples, shuffled, a third with each label."""
    people = ["man", "woman", "boy", "girl", "farmer", "teacher", "doctor", "sailor"]
    actions = ["eating an apple", "painting a fence", "reading a letter", "washing a car"]
    actions += ["carrying a ladder", "riding a horse", "opening a window"]
    random, triples = Random(0), []
    for person, action in product(people, actions):
        premise = f"A {random.choice(['tall', 'happy', 'tired'])} {person} is {action}"
        other = random.choice([each for each in actions if each != action])
        triples += [
            (premise, f"A {person} is {action}", "entailment"),
            (premise, f"The {person} is not {action}", "contradiction"),
            (premise, f"A {person} is {other}", "neutral"),
        ]
    random.shuffle(triples)
    return triples


@pytest.fixture
def pair_file(tmp_path):
    """Write rows under a header, as TSV, and return the path."""

    def write(rows, name="pairs.tsv", header=("premise", "hypothesis", "label")):
        lines = ["\t".join(row) + "\n" for row in [header, *rows]]
        (tmp_path / name).write_text("".join(lines), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def browser():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("needs chromium and chromedriver on the PATH")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " no-sandbox"
    for flag in flags.split():
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as session:
        yield session


@pytest.fixture
def screen(browser):
    """Set the browser's width and its light or dark scheme."""

    def screen(width, scheme="light"):
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    return screen
