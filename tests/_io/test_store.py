import json
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest

from entailkit._io.store import open_folder, write_folder
from entailkit.errors import StoreError
from entailkit.space import Space

SPACE = Path(__file__).parents[1] / "fixtures" / "space-v1"


@pytest.fixture
def folder(tmp_path):
    write_folder(tmp_path / "m", "model", 1, {"a": 1}, {"x": np.arange(9)}, {"words": ["é"]})
    return tmp_path / "m"


def test_round_trip_and_replacement(folder):
    opened = open_folder(folder, "model", 1)
    assert (opened.info, opened.array("x").sum(), opened.document("words")) == ({"a": 1}, 36, ["é"])
    write_folder(folder, "model", 1, {"a": 2}, {})
    assert open_folder(folder, "model", 1).info == {"a": 2}
    assert [path.name for path in folder.parent.iterdir()] == ["m"]


def test_a_kill_between_the_two_renames_leaves_the_old_one_readable(folder):
    folder.rename(folder.with_name(".m.previous"))
    assert open_folder(folder, "model", 1).info == {"a": 1}


@pytest.mark.parametrize("name", ["x.npy", "manifest.json"])
@pytest.mark.parametrize("damage", [lambda old: old[:-5], lambda old: old[:-2] + b"77"])
def test_damage_is_reported(folder, name, damage):
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(StoreError, match="damaged"):
        open_folder(folder, "model", 1).array("x")


def test_a_pickled_array_is_never_loaded(folder):
    np.save(folder / "x.npy", np.array([{}]), allow_pickle=True)
    manifest, content = (
        json.loads((folder / "manifest.json").read_text()),
        (folder / "x.npy").read_bytes(),
    )
    manifest["files"]["x.npy"] = {"bytes": len(content), "crc32": zlib.crc32(content)}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(StoreError, match="damaged"):
        open_folder(folder, "model", 1).array("x")


def test_a_newer_version_or_another_kind_is_named(folder):
    with pytest.raises(StoreError, match="Upgrade"):
        open_folder(folder, "model", 0)
    with pytest.raises(StoreError, match="this is a model"):
        open_folder(folder, "space", 1)


def test_users_files_are_never_replaced(folder):
    (folder / "notes.txt").touch()
    for target in (folder, folder.parent, folder / "notes.txt"):
        with pytest.raises(StoreError, match="another output path"):
            write_folder(target, "model", 1, {}, {})
    assert (folder / "notes.txt").exists()


def test_edited_settings_are_damage_and_reformatting_is_not(tmp_path):
    write_folder(tmp_path / "m", "model", 1, {"labels": ("a", "b"), "counts": {2: 1, 10: 1}}, {})
    file = tmp_path / "m" / "manifest.json"
    manifest = json.loads(file.read_text())
    file.write_text(json.dumps(manifest, sort_keys=True))
    assert open_folder(tmp_path / "m", "model", 1).info["labels"] == ["a", "b"]
    manifest["info"]["labels"].append("c")
    file.write_text(json.dumps(manifest))
    with pytest.raises(StoreError, match="is not as it was written"):
        open_folder(tmp_path / "m", "model", 1)


@pytest.mark.parametrize(
    ("part", "key", "value"),
    [
        ("info", "exponent", "high"),
        ("info", "quantifiers", None),
        ("info", "weighting", "other"),
        ("files", "rows.json", None),
        ("files", "vectors.npy", 7),
    ],
)
def test_an_edited_manifest_is_damage_without_a_checksum_too(tmp_path, part, key, value):
    file = shutil.copytree(SPACE, tmp_path / "space") / "manifest.json"
    manifest = json.loads(file.read_text())
    del manifest[part][key]
    manifest[part] |= {key: value} if value else {}
    file.write_text(json.dumps(manifest))
    with pytest.raises(StoreError, match="damaged"):
        Space.load(file.parent)


def test_a_fault_in_the_code_is_not_called_damage(monkeypatch):
    monkeypatch.setattr(Space, "_check_shapes", lambda space: space.misspelled)
    with pytest.raises(AttributeError, match="misspelled"):
        Space.load(SPACE)
