"""Install the lowest declared version of each dependency, and run the demo and the main formats.

Give a folder to keep the environment there.
"""

import re
import shlex
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
EXTRAS = ["parquet"]
PAIRS = (
    "premise,hypothesis,label\n" + "A dog runs,An animal runs,yes\nA dog runs,A cat sits,no\n" * 5
)
XML = "<pairs><pair><t>dog</t><h>animal</h></pair></pairs>"
COMMANDS = [
    "--help",
    "predict pairs.xml -o out.xlsx",
    "predict out.xlsx",
    "train pairs.csv --system rules -o model",
    "evaluate pairs.csv --model model --html page.html",
]


def lowest_versions():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    extras = [each for extra in EXTRAS for each in project["optional-dependencies"][extra]]
    return [each.replace(">=", "==") for each in project["dependencies"] + extras]


def main():
    demo = re.findall(r"\$\(BIN\)/entailkit (check .*)", (CHECKOUT / "Makefile").read_text())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(sys.argv[1] if sys.argv[1:] else name).resolve()
        venv.create(folder / "env", with_pip=True)
        install = [folder / "env/bin/pip", "install", "--quiet", "--no-compile", "--prefer-binary"]
        subprocess.check_call([*install, CHECKOUT, *lowest_versions()])
        # typer-slim, which others pull in, writes its own release over typer's files.
        typer = next(each for each in lowest_versions() if each.startswith("typer"))
        subprocess.check_call([*install, "--force-reinstall", "--no-deps", typer])
        (folder / "pairs.csv").write_text(PAIRS)
        (folder / "pairs.xml").write_text(XML)
        for command in demo + COMMANDS:
            print(f"entailkit {command}", flush=True)
            subprocess.check_call([folder / "env/bin/entailkit", *shlex.split(command)], cwd=folder)


if __name__ == "__main__":
    main()
