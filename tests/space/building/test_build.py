import os
import subprocess
import sys
import time

import numpy as np
import pytest

from entailkit.errors import InputError, StoreError
from entailkit.space import Space, build_space, extend_space, similarity
from entailkit.space.building import mapreduce
from entailkit.space.building.workspace import open_workspace
from entailkit.space.corpus import shards


@pytest.fixture
def shard_files(tmp_path, write_corpus, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_BYTES", 1)
    monkeypatch.setattr(mapreduce, "GROUP_TOKENS", 5000)
    return [write_corpus(tmp_path / f"{number}.vert", seed=number) for number in range(8)]


def assert_same(one, other):
    assert (one.rows, one.columns) == (other.rows, other.columns)
    assert (one.weighted != other.weighted).nnz == 0
    assert np.array_equal(one.frequencies, other.frequencies)
    assert np.array_equal(one.vectors(), other.vectors())


def test_words_of_a_topic_are_close(space):
    assert similarity(space, "dog", "cat") > 0.5 > similarity(space, "dog", "truck")


@pytest.mark.parametrize("exponent", [0, 0.5, 1])
def test_vectors_are_those_of_an_exact_svd(corpus, exponent):
    space = build_space(corpus, dimensions=8, exponent=exponent)
    left, values, _ = np.linalg.svd(space.weighted.toarray(), full_matrices=False)
    assert space.singular_values == pytest.approx(values[:8], rel=1e-3)
    exact = left[:, :8] * values[:8] ** exponent
    assert space.vectors() @ space.vectors().T == pytest.approx(exact @ exact.T, abs=0.02)


def test_projecting_a_rows_counts_gives_its_vector(corpus):
    space = build_space(corpus, dimensions=8, svd_rows=30)
    counts = build_space(corpus, dimensions=1, weighting="raw").weighted
    assert space.project(counts) == pytest.approx(space.vectors(), abs=1e-5)
    with pytest.raises(InputError, match="one column for each"):
        space.project(np.ones((1, 3)))


@pytest.mark.parametrize("context", ["sentence", "dependency"])
def test_extending_counts_and_projects_new_rows(corpus, context):
    settings = {"dimensions": 4, "context": context}
    words = build_space(corpus, min_phrase_count=10**6, **settings)
    counts = build_space(corpus, weighting="raw", **settings)
    extended = extend_space(words, corpus, ["all dogs", "dog", "the cat"], quantifiers=["the"])
    assert extended.rows == [*words.rows, "all_dog-n", "the_cat-n", "the"]
    assert extended.frequency("all_dog-n") == counts.frequency("all_dog-n")
    row = counts.weighted[[counts.index("all_dog-n")]].toarray()
    row = row[:, [counts.columns.index(column) for column in words.columns]]
    assert extended.vectors(["all_dog-n"]) == pytest.approx(words.project(row))
    assert np.array_equal(extended.vectors(words.rows), words.vectors())


def test_processes_give_the_same_space(shard_files, monkeypatch):
    alone = build_space(shard_files, dimensions=5)
    monkeypatch.setenv("ENTAILKIT_JOBS", "2")
    assert_same(build_space(shard_files, dimensions=5), alone)


def test_a_killed_build_resumes_from_its_finished_shards(shard_files, tmp_path, monkeypatch):
    output = tmp_path / "space"
    script = f"""
import os
from entailkit.space import build_space
from entailkit.space.building import mapreduce
from entailkit.space.corpus import shards
shards.SHARD_BYTES, read = 1, mapreduce.read_corpus
mapreduce.read_corpus = lambda f, s: os.kill(os.getpid(), 9) if f[0].stem == "5" else read(f, s)
build_space({list(map(str, shard_files))}, {str(output)!r}, dimensions=5)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == -9
    assert not output.exists()
    expected = build_space(shard_files, dimensions=5)
    os.utime(shard_files[1], (1, 1))
    read, again = mapreduce.read_corpus, []
    monkeypatch.setattr(mapreduce, "read_corpus", lambda f, s: again.extend(f) or read(f, s))
    build_space(shard_files, output, dimensions=5)
    assert [file.stem for file in again] == ["1", "5", "6", "7"]
    assert_same(Space.load(output), expected)
    assert not list(tmp_path.glob(".*"))


def test_a_work_folder_never_serves_other_settings(corpus, tmp_path):
    for settings in ({}, {"quantifiers": ["the"]}, {"context": "window", "window": 1}):
        reusing = build_space(corpus, work=tmp_path, dimensions=3, **settings)
        assert_same(reusing, build_space(corpus, dimensions=3, **settings))


def test_two_builds_cannot_share_an_output(corpus, tmp_path):
    with open_workspace(None, tmp_path / "s"), pytest.raises(StoreError, match="another build"):
        build_space(corpus, tmp_path / "s", dimensions=2)


def test_a_failed_build_leaves_the_old_space_whole(corpus, tmp_path):
    output, bad = tmp_path / "space", tmp_path / "bad.vert"
    first = build_space(corpus, output, dimensions=3)
    bad.write_text(corpus.read_text() + "broken\n")
    with pytest.raises(InputError, match="'broken'"):
        build_space(bad, output)
    assert not list(tmp_path.glob(".*"))
    with pytest.raises(InputError, match=r"rank of only 29\. Give --dimensions 29"):
        build_space(corpus, output)
    assert_same(Space.load(output), first)


def test_rank_below_both_sides(tmp_path):
    path = tmp_path / "corpus.vert"
    nouns = ("dog", "cat", "cow")
    path.write_text("".join(f"<s>\n{n}\t{n}\tNN\neat\teat\tVV\n</s>\n" for n in nouns) * 2)
    with pytest.raises(InputError, match="4 × 4 matrix has a rank of only 2"):
        build_space(path, dimensions=3)


@pytest.mark.parametrize(
    "settings",
    [{"dimensions": 0}, {"weighting": "pmi"}, {"exponent": float("nan")}, {"quantifiers": "all"}],
)
def test_bad_settings(settings, corpus):
    with pytest.raises(InputError):
        build_space(corpus, **settings)


WORKER = """
import asyncio, os, pathlib, sys, time
from distributed import Worker
from entailkit.space.building import mapreduce

address, role, marker = sys.argv[1:]
read = mapreduce.read_corpus

def read_midway(files, settings):
    yield from read(files, settings)
    if role == "victim":
        pathlib.Path(marker).touch()
        os.kill(os.getpid(), 9)
    while not os.path.exists(marker):
        time.sleep(0.05)

async def work():
    async with Worker(address, nthreads=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as w:
        await w.finished()

mapreduce.read_corpus = read_midway
asyncio.run(work())
"""


def test_a_cluster_that_loses_a_worker_counts_the_same(shard_files, tmp_path):
    distributed = pytest.importorskip("distributed")
    settings = {"dimensions": 5, "weighting": "raw"}
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", scheduler_port=0, dashboard_address="127.0.0.1:0"
    ) as cluster:
        command = [sys.executable, "-c", WORKER, cluster.scheduler_address]
        workers = [
            subprocess.Popen([*command, role, tmp_path / "killed"], stderr=subprocess.DEVNULL)
            for role in ("victim", "survivor")
        ]
        try:
            deadline = time.monotonic() + 120
            while len(cluster.scheduler.workers) < 2:
                assert time.monotonic() < deadline
                time.sleep(0.1)
            remote = build_space(shard_files, scheduler=cluster.scheduler_address, **settings)
            assert workers[0].wait(10) == -9
            assert workers[1].poll() is None
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert_same(remote, build_space(shard_files, **settings))
