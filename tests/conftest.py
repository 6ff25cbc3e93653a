import os
import subprocess
import sys
from pathlib import Path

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
