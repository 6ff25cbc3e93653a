import multiprocessing
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from entailkit._runtime.once import once, once_property


def from_threads(function, arguments):
    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(function, arguments))


def slow_object(_):
    time.sleep(0.02)
    return object()


def test_threads_share_one_value_for_each_key():
    values = from_threads(once(slow_object), ["a"] * 6 + ["b"] * 2)
    assert len(set(values[:6])) == len(set(values[6:])) == 1
    assert values[0] is not values[-1]


def test_threads_share_one_property_for_each_object():
    class Owner:
        part = once_property(slow_object)

    values = from_threads(lambda owner: owner.part, [Owner(), Owner()] * 4)
    assert len(set(values)) == 2
    assert values == values[:2] * 4


def test_different_keys_load_at_the_same_time():
    both = threading.Barrier(2, timeout=10)
    assert sorted(from_threads(once(lambda _: both.wait()), ["a", "b"])) == [0, 1]


def test_a_failure_is_not_kept():
    divisors = iter([0, 2])
    load = once(lambda: 6 / next(divisors))
    with pytest.raises(ZeroDivisionError):
        load()
    assert load() == load() == 3


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_child_forked_during_a_load_loads_for_itself():
    started, finish = threading.Event(), threading.Event()

    @once
    def load():
        if multiprocessing.parent_process() is None:
            started.set()
            finish.wait()
        return 7

    threading.Thread(target=load).start()
    started.wait()
    child = multiprocessing.get_context("fork").Process(target=lambda: sys.exit(load()))
    child.start()
    child.join(20)
    finish.set()
    child.kill()
    assert child.exitcode == 7
