import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from entailkit.cli.app import app

OLD = "😀 Notes\n\nGuests may export <b>data</b>.\n\n"
OLD += "The Supplier shall reply within 72 hours.\n\nDogs bark.\n"
NEW = OLD.replace("may", "must not").replace("72", "24")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old.txt").write_text(OLD, "utf-8")
    Path("new.txt").write_text(NEW, "utf-8")


def run(line):
    return CliRunner().invoke(app, [*line.split(), "--model", "logic"], catch_exceptions=False)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("conflicts old.txt new.txt", 0),
        ("conflicts old.txt new.txt --fail-on conflict", 4),
        ("conflicts old.txt --fail-on redundant", 0),
        ("diff old.txt new.txt", 0),
        ("diff old.txt new.txt --fail-on weaker", 0),
        ("diff old.txt new.txt --fail-on weaker,stronger", 4),
        ("diff old.txt new.txt --fail-on any", 4),
        ("diff old.txt old.txt --fail-on any", 0),
        ("diff old.txt new.txt --fail-on worse", 2),
    ],
)
def test_exit_status(line, status):
    assert run(line).exit_code == status


def test_the_terminal_marks_changes_and_folds_the_rest():
    shown = run("diff old.txt new.txt").stdout
    assert shown.index("conflicting") < shown.index("stronger") and "Dogs" not in shown
    assert "new.txt:5  The Supplier shall reply [within 24 hours]." in shown
    assert "Dogs" in run("diff old.txt new.txt --all").stdout


def test_json_gives_exact_places():
    (found,) = json.loads(run("conflicts old.txt new.txt --json").stdout)["conflicts"]
    second = found["second"]
    assert (second["source"], second["line"]) == ("new.txt", 3)
    assert NEW[second["start"] : second["end"]] == second["text"]
    assert [second["reading"][a:b] for a, b in second["marks"]] == ["must not"]


def test_the_page_in_a_browser(browser, screen):
    run("diff old.txt new.txt --html page.html")
    screen(360)
    browser.get(Path("page.html").absolute().as_uri())
    marks = [mark.text for mark in browser.find_elements("css selector", "mark")]
    assert marks == ["may", "must not", "within 72 hours", "within 24 hours"]
    shown = browser.find_element("css selector", "main").text
    assert "<b>data</b>" in shown and "Dogs" not in shown
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
