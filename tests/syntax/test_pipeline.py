import asyncio
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import srsly

from entailkit.errors import SetupError
from entailkit.syntax import pipeline
from entailkit.syntax.vector_table import map_vectors


@pytest.fixture
def first_run(monkeypatch, tmp_path):
    """An empty cache, and a download that unpacks a marker and reports the given checksum."""
    monkeypatch.setenv("ENTAILKIT_CACHE", str(tmp_path))
    monkeypatch.delenv("ENTAILKIT_PARSER", raising=False)
    monkeypatch.setattr(pipeline.importlib.util, "find_spec", lambda name: None)

    def serve(checksum):
        calls = []

        async def fetch(destination):
            calls.append(destination)
            folder = destination / "package/site-packages/en_core_web_md/en_core_web_md-3.8.0"
            folder.mkdir(parents=True)
            await asyncio.sleep(0.2)
            if isinstance(checksum, Exception):
                raise checksum
            (folder / "whole").touch()
            return checksum

        monkeypatch.setattr(pipeline, "_fetch", fetch)
        return calls

    return serve


def test_two_first_runs_at_once_download_once(first_run):
    calls = first_run(pipeline._SHA256)
    with ThreadPoolExecutor(2) as pool:
        places = list(pool.map(pipeline.locate_pipeline, [None, None]))
    assert len(calls) == 1
    assert all((Path(place) / "whole").exists() for place in places)


@pytest.mark.parametrize(
    ("outcome", "message"), [(OSError("no route"), "network.*--parser"), ("0" * 64, "checksum")]
)
def test_a_failed_download_says_why_and_leaves_nothing(first_run, tmp_path, outcome, message):
    first_run(outcome)
    (tmp_path / "en_core_web_md-3.8.0left-by-a-kill.partial").mkdir()
    with pytest.raises(SetupError, match=message):
        pipeline.locate_pipeline()
    assert [path for path in tmp_path.iterdir() if path.is_dir()] == []


def test_ctrl_c_cancels_the_download_and_leaves_nothing(first_run, monkeypatch, tmp_path):
    finished = []

    async def fetch(destination):
        await asyncio.sleep(0.05)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        finished.append(await asyncio.sleep(5))

    monkeypatch.setattr(pipeline, "_fetch", fetch)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        pipeline.locate_pipeline()
    signal.signal(signal.SIGINT, before)
    assert (finished, [path for path in tmp_path.iterdir() if path.is_dir()]) == ([], [])


def test_sorted_rows_are_spacys_dictionary(tmp_path):
    rows = {2**64 - 1: 0, 7: 2, 2**63 + 1: 1}
    srsly.write_msgpack(tmp_path / "key2row", rows)
    with (tmp_path / "vectors").open("wb") as file:
        np.save(file, np.eye(3))
    for _ in ("written", "read"):
        map_vectors(vectors := SimpleNamespace(), tmp_path)
        assert (dict(vectors.key2row), vectors.key2row.get(8)) == (rows, None)


def test_an_unwritable_cache_names_the_setting(first_run, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ENTAILKIT_CACHE", str(tmp_path / "file" / "cache"))
    with pytest.raises(SetupError, match="ENTAILKIT_CACHE"):
        pipeline.locate_pipeline()


def test_a_missing_pipeline_is_named():
    with pytest.raises(SetupError, match="no_such_pipeline"):
        pipeline.load_pipeline("no_such_pipeline")
