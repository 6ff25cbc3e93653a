"""Versioned folders of arrays and JSON: how models and spaces are kept. Loading runs no code."""

from __future__ import annotations

import json
import shutil
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from entailkit._io.files import StrPath, scratch_sibling, write_failure
from entailkit._version import __version__
from entailkit.errors import StoreError

MANIFEST = "manifest.json"
_MANIFEST_KEYS = {"kind": str, "format_version": int, "info": dict, "files": dict}
# Larger arrays are only checked by size: reading them whole would undo the memory map.
_CHECKSUM_BYTES = 32 * 2**20


def _previous(path: Path) -> Path:
    return path.with_name(f".{path.name}.previous")


def _fingerprint(file: Path) -> dict[str, int]:
    size = file.stat().st_size
    if size > _CHECKSUM_BYTES:
        return {"bytes": size}
    return {"bytes": size, "crc32": zlib.crc32(file.read_bytes())}


def _checksum(info: Mapping[str, Any]) -> int:
    return zlib.crc32(json.dumps(info, sort_keys=True).encode())


@dataclass(frozen=True)
class Folder:
    """An opened model, space or index.

    Each file is checked as it is read, and `require` checks the settings. So any other failure
    while loading is a fault of the code, and is left to show as one.
    """

    path: Path
    kind: str
    version: int
    info: dict[str, Any]
    files: dict[str, dict[str, int]]

    def has(self, name: str) -> bool:
        return f"{name}.npy" in self.files or f"{name}.json" in self.files

    def array(self, name: str) -> np.ndarray:
        """A read-only, memory-mapped array."""
        file = self._checked(f"{name}.npy")
        try:
            return np.asarray(np.load(file, mmap_mode="r", allow_pickle=False))
        except (OSError, EOFError, ValueError, TokenError) as error:
            raise self.damage(f"{file.name}: {error}") from None

    def document(self, name: str) -> Any:
        file = self._checked(f"{name}.json")
        try:
            return json.loads(file.read_bytes())
        except (OSError, ValueError, RecursionError) as error:
            raise self.damage(f"{file.name}: {error}") from None

    def require(self, **kinds: Any) -> None:
        """Check that `info` has each key, with a value of this type, or of these keys and types."""
        if wrong := _misfit(self.info, kinds):
            raise self.damage(f"{wrong!r} in {MANIFEST} is missing or of the wrong type")

    def damage(self, detail: str) -> StoreError:
        return _damaged(self.path, self.kind, detail)

    def _checked(self, name: str) -> Path:
        if name not in self.files:
            raise self.damage(f"{MANIFEST} does not list {name}")
        try:
            found = _fingerprint(self.path / name)
        except OSError as error:
            raise self.damage(f"{name}: {error.strerror}") from None
        if found != self.files[name]:
            raise self.damage(f"{name} is not as it was written")
        return self.path / name


def _misfit(values: Mapping[str, Any], kinds: Mapping[str, Any]) -> str | None:
    for key, kind in kinds.items():
        value = values.get(key)
        if not isinstance(value, dict if isinstance(kind, dict) else kind):
            return key
        if isinstance(kind, dict) and (inner := _misfit(values[key], kind)):
            return f"{key}.{inner}"
    return None


def _read_manifest(folder: Path, kind: str) -> dict[str, Any]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise _damaged(folder, kind, f"{MANIFEST}: {error}") from None
    if wrong := _misfit(manifest if isinstance(manifest, dict) else {}, _MANIFEST_KEYS):
        raise _damaged(folder, kind, f"{wrong!r} in {MANIFEST} is missing or of the wrong type")
    return manifest


def _damaged(path: Path, kind: str, detail: str) -> StoreError:
    return StoreError(f"{path}: the {kind} is damaged ({detail}). Copy or build it again.")


def open_folder(path: StrPath, kind: str, newest_version: int) -> Folder:
    """Open a folder written by `write_folder` in any format version up to `newest_version`."""
    folder = Path(path)
    if not folder.exists() and _previous(folder).exists():
        folder = _previous(folder)  # A writer was killed between its two renames.
    if not folder.exists():
        raise StoreError(f"{path}: no such {kind}. Give the folder that it was saved to.")
    if not (folder / MANIFEST).is_file():
        raise StoreError(f"{path}: not a {kind}, which is a folder with a {MANIFEST} in it.")
    manifest = _read_manifest(folder, kind)
    found, version = manifest["kind"], manifest["format_version"]
    opened = Folder(folder, found, version, manifest["info"], manifest["files"])
    if found != kind:
        raise StoreError(f"{path}: this is a {found}, and a {kind} is needed here.")
    if version > newest_version:
        raise StoreError(
            f"{path}: the {kind} has format version {version}, and this entailkit reads up to "
            f"{newest_version}. Upgrade entailkit."
        )
    if "info_crc32" in manifest and manifest["info_crc32"] != _checksum(opened.info):
        raise _damaged(folder, kind, f"the info in {MANIFEST} is not as it was written")
    return opened


def check_replaceable(path: StrPath, kind: str) -> None:
    """Refuse, before long work starts, an output path that holds something else."""
    target = Path(path)
    if not target.exists() or (target.is_dir() and not any(target.iterdir())):
        return
    try:
        manifest = _read_manifest(target, kind)
    except StoreError:
        manifest = None
    if manifest is None or manifest["kind"] != kind:
        raise StoreError(f"{path}: exists and is not a {kind}. Choose another output path.")
    others = {file.name for file in target.iterdir()} - {MANIFEST, *manifest["files"]}
    if strangers := sorted(name for name in others if not name.startswith(".")):
        raise StoreError(
            f"{path}: replacing this {kind} would delete {strangers[0]}, which is not part of it. "
            "Move that, or choose another output path."
        )


def write_folder(
    path: StrPath,
    kind: str,
    version: int,
    info: Mapping[str, Any],
    arrays: Mapping[str, np.ndarray],
    documents: Mapping[str, Any] | None = None,
) -> None:
    """Write a folder whole or not at all, replacing an earlier one of the same kind.

    `info` (settings, provenance) goes into the manifest. `documents` are long JSON values.
    """
    check_replaceable(path, kind)
    target = Path(path).resolve()
    scratch, previous = scratch_sibling(target), _previous(target)
    try:
        scratch.mkdir(parents=True)
        for name, array in arrays.items():
            np.save(scratch / f"{name}.npy", array, allow_pickle=False)
        for name, value in (documents or {}).items():
            compact = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
            (scratch / f"{name}.json").write_bytes(compact.encode())
        manifest = {
            "kind": kind,
            "format_version": version,
            "written_by": f"entailkit {__version__}",
            "info": dict(info),
            "info_crc32": _checksum(json.loads(json.dumps(dict(info)))),
            "files": {file.name: _fingerprint(file) for file in sorted(scratch.iterdir())},
        }
        (scratch / MANIFEST).write_bytes(json.dumps(manifest, indent=1).encode() + b"\n")
        if target.exists():
            shutil.rmtree(previous, ignore_errors=True)
            target.rename(previous)
        scratch.rename(target)
        shutil.rmtree(previous, ignore_errors=True)
    except OSError as error:
        raise write_failure(path, error) from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
