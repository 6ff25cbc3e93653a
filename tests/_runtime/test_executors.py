import os
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest
from loky import BrokenProcessPool

from entailkit._runtime import executors, limits, processes
from entailkit._runtime.executors import open_executor, ordered_map, worker_count
from entailkit.errors import InputError, SetupError

# No guard for __main__: a worker that starts afresh must not run the script again.
SCRIPT = """
import sys, threading
import entailkit
from entailkit._runtime.executors import open_executor

entailkit.loaded = True
if sys.argv[1] == "thread":
    threading.Thread(target=threading.Event().wait, daemon=True).start()
for _ in range(2):
    with open_executor(jobs=2) as executor:
        print(executor.submit(lambda: hasattr(entailkit, "loaded")).result())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.parametrize(("company", "inherits"), [("alone", True), ("thread", False)])
def test_workers_are_forked_only_where_no_other_thread_runs(tmp_path, company, inherits):
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, "-W", "error", tmp_path / "script.py", company]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert (result.stdout.split(), result.stderr) == ([str(inherits)] * 2, "")


def test_spawned_workers_predict_as_one_process_does(monkeypatch):
    import entailkit

    pairs = [("dog", "animal"), ("all dogs", "no dogs"), ("animal", "dog")] * 900
    model = entailkit.load_model("logic")
    monkeypatch.setenv("ENTAILKIT_JOBS", "1")
    alone = [row.verdict.label for row in entailkit.predict(pairs, model=model)]
    spawned = []
    monkeypatch.setenv("ENTAILKIT_JOBS", "2")
    monkeypatch.setattr(processes, "can_fork", lambda: spawned.append(1))
    assert [row.verdict.label for row in entailkit.predict(pairs, model=model)] == alone
    assert len(spawned) >= 2


def test_a_failure_stops_the_workers_at_once():
    def work(seconds):
        time.sleep(seconds)
        raise InputError("bad", "file", os.getpid())

    with pytest.raises(InputError, match="file, line") as caught, open_executor(jobs=2) as executor:
        list(ordered_map(executor, work, [0, 3600, 3600, 3600], window=4))
    assert not psutil.pid_exists(caught.value.line)


def test_a_worker_keeps_what_it_has_loaded_and_cached():
    def grow(_):
        vars(os).setdefault("cached", []).append(b"x" * 170_000_000)
        time.sleep(0.6)  # loky looks at a worker's size once a second.
        return os.getpid()

    with processes.process_pool(1) as executor:
        assert len(set(executor.map(grow, range(4)))) == 1


def test_a_dead_worker_is_one_message():
    with pytest.raises(SetupError, match="worker process died"), open_executor(jobs=2) as executor:
        executor.submit(os._exit, 1).result()


def test_a_task_that_cannot_be_unpacked_is_not_blamed_on_memory():
    class Faulty:
        def __reduce__(self):
            return int, ("no number",)

    with pytest.raises(BrokenProcessPool, match="un-serialize"), open_executor(jobs=2) as executor:
        executor.submit(print, Faulty()).result()


@pytest.mark.parametrize(
    ("files", "free"),
    [
        (
            {"memory.max": 900, "memory.current": 500, "memory.stat": "anon 1\ninactive_file 70"},
            470,
        ),
        ({"memory.max": "max", "memory.current": 500, "memory.stat": ""}, 8000),
        (
            {
                "memory/memory.limit_in_bytes": 900,
                "memory/memory.usage_in_bytes": 800,
                "memory/memory.stat": "total_inactive_file 5",
            },
            105,
        ),
    ],
)
def test_a_containers_memory_limit_counts(tmp_path, monkeypatch, files, free):
    (tmp_path / "memory").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(f"{content}\n")
    monkeypatch.setattr(limits, "CGROUP", tmp_path)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=8000))
    assert limits.available_memory() == free


def test_workers_are_bounded_by_quota_memory_and_windows(monkeypatch):
    monkeypatch.delenv("ENTAILKIT_JOBS", raising=False)
    monkeypatch.setattr(limits, "_allowed_cores", lambda: 4)
    for free, count in [(10**11, 4), (1_200_000_000, 2), (0, 1)]:
        monkeypatch.setattr(executors, "available_memory", lambda free=free: free)
        assert worker_count() == count
    monkeypatch.setenv("ENTAILKIT_JOBS", "100")
    monkeypatch.setattr(executors, "sys", SimpleNamespace(platform="win32"))
    assert worker_count() == 61


def test_a_cluster_worker_that_lacks_something_is_named_before_the_job(tmp_path):
    distributed = pytest.importorskip("distributed")

    def prepare():
        worker = distributed.get_worker()
        if worker.name == 1:
            raise SetupError("no parser")

    options = {"processes": False, "protocol": "inproc", "dashboard_address": None}
    with distributed.LocalCluster(n_workers=2, local_directory=str(tmp_path), **options) as cluster:
        with (
            pytest.raises(SetupError) as caught,
            open_executor(cluster.scheduler_address, prepare=prepare),
        ):
            pytest.fail("the job started")
        assert f"{cluster.workers[1].address} is not ready: no parser" in str(caught.value)
