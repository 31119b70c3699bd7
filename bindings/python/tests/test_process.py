"""Threads, signals, limits and memory. No test is timed: a search that must be stopped would never end."""

import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

import sapper

only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs fork, signals or /proc")

ENDLESS = """
import os, signal, threading, numpy as np, sapper
random = np.random.default_rng(1)
grid = sapper.Map(walls=random.random((1500, 1500)) < 0.5, costs=random.uniform(1, 9, (1500, 1500)))
finder = sapper.Finder(grid, break_price=1, memory_limit=1 << 33)
searches = {
    "curve": lambda: finder.tradeoffs((0, 0), (-1, -1)),
    "field": lambda: finder.field_to((0, 0), budget=10000),
    "matrix": lambda: finder.matrix(random.integers(1000, size=(10000, 2)), (-1, -1), budget=10000),
}
"""


@only_on_linux
@pytest.mark.parametrize("search", ["curve", "field", "matrix"])
def test_ctrl_c_stops_a_search_while_other_threads_run(run_script, search):
    printed = run_script(
        ENDLESS
        + f"""
def interrupt():
    while True:  # until the search has begun, which shows too that it has let the GIL go
        try:
            grid.add_portal([])
        except sapper.Busy:
            return os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=interrupt).start()
try:
    while True:
        try:
            searches["{search}"]()
        except sapper.Busy:
            continue
except KeyboardInterrupt:
    print("stopped", finder.shortest((0, 0), (0, 0)).length)
"""
    )
    assert printed == "stopped 0.0\n"


@only_on_linux
def test_a_signals_handler_may_call_sapper_and_raise_its_own_error(run_script):
    printed = run_script(
        ENDLESS
        + """
def handle(*_):
    try:
        finder.shortest((0, 0), (0, 0))
    except sapper.Busy:
        signal.setitimer(signal.ITIMER_REAL, 0)
        raise TimeoutError(sapper.Finder(grid).shortest((0, 0), (0, 0)).length)

signal.signal(signal.SIGALRM, handle)
signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
try:
    searches["curve"]()
except TimeoutError as error:
    print("timed out", error)
"""
    )
    assert printed == "timed out 0.0\n"


@only_on_linux
def test_no_interrupt_is_lost_among_short_calls(run_script):
    printed = run_script(
        """
        import signal, sys, sapper

        def interrupt(*_):
            raise KeyboardInterrupt

        def work_for(seconds):
            signal.setitimer(signal.ITIMER_REAL, seconds)
            while not lost:
                sapper.Finder(grid).field_to((0, 0))

        lost, grid = [], sapper.Map(shape=(4, 5))
        sys.unraisablehook = lost.append
        signal.signal(signal.SIGALRM, interrupt)
        for i in range(1000):
            try:
                work_for((100 + i) / 1e6)
            except KeyboardInterrupt:
                continue
        print([(each.exc_value, each.object) for each in lost[:3]])
        """
    )
    assert printed == "[]\n"


def test_python_may_end_while_a_thread_searches(run_script):
    source = (
        "threading.Thread(target=searches['curve'], daemon=True).start()\nthreading.Event().wait(0.2)\nprint('ended')"
    )
    assert run_script(ENDLESS + source) == "ended\n"


def test_threads_get_the_right_answer_or_an_error():
    costs = np.random.default_rng(1).integers(1, 9, (200, 200))
    grid = sapper.Map(costs=costs)
    shared = sapper.Finder(grid)
    want = shared.shortest((0, 0), (-1, -1)).length

    def write(factor):
        grid.costs = costs * factor
        return want

    def attempt(job):
        try:
            return job()
        except sapper.Busy:
            return want

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: sapper.Finder(grid).shortest((0, 0), (-1, -1)).length, range(20))) == {want}
        # A search of a map that was half written would give neither length.
        jobs = [lambda: shared.shortest((0, 0), (-1, -1)).length, partial(write, 1), partial(write, 2)] * 100
        assert set(pool.map(attempt, jobs)) <= {want, 2 * want}


@only_on_linux
def test_memory_goes_back_to_the_system_with_the_objects(run_script):
    printed = run_script(
        """
        import gc, pathlib, time, sapper

        def megabytes():
            return int(pathlib.Path("/proc/self/statm").read_text().split()[1]) * 4096 // 2**20

        gc.disable()  # so that a cycle would show
        sapper.Map(shape=(1, 1))
        before = megabytes()
        field = sapper.Finder(sapper.Map(shape=(3000, 3000), costs=2.5)).field_to((0, 0))
        print(megabytes() > before + 100)
        del field
        while megabytes() > before + 20:
            time.sleep(0.05)
        """
    )
    assert printed == "True\n"


@only_on_linux
def test_loading_leaves_the_limit_on_open_files(run_script):
    printed = run_script(
        """
        import resource, sapper

        resource.setrlimit(resource.RLIMIT_NOFILE, (200, 1000))
        sapper.Map(shape=(1, 1))
        print(resource.getrlimit(resource.RLIMIT_NOFILE))
        """
    )
    assert printed == "(200, 1000)\n"
