"""Pickles and forks. A worker that hangs fails by the script's timeout."""

import pickle
import sys
import textwrap

import numpy as np
import pytest

import sapper

only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs fork")

MODULE = """
import multiprocessing, os, sapper

grid = sapper.Map(costs=[[1, 2, 3], [1, 1, 1]], wrap="x")
grid.add_link((1, 1), (0, 2), 0.25)
grid.add_thin_wall((0, 0), (0, 2))
wind = sapper.StepLayer(grid.shape, {"east": 2})
finder = sapper.Finder(grid, steps=wind, costs=grid.costs * 2)
route = finder.shortest((0, 0), (0, 2))
field = finder.field_to((0, 2))

def length(searcher=None):
    searcher = sapper.Finder(searcher) if isinstance(searcher, sapper.Map) else searcher or finder
    return searcher.shortest((0, 0), (0, 2)).length

def in_worker(method, job, *arguments):
    with multiprocessing.get_context(method).Pool(2) as pool:
        return pool.apply(job, arguments)
"""


def with_module(source):
    return MODULE + textwrap.dedent(source)


@pytest.mark.parametrize("method", ["fork", "forkserver", "spawn"] if sys.platform == "linux" else ["spawn"])
def test_a_worker_has_the_modules_objects_and_its_arguments(run_script, method):
    source = f"""
        if __name__ == "__main__":
            multiprocessing.set_forkserver_preload(["__main__"])
            print([in_worker("{method}", length, argument) for argument in (None, finder, grid)], length())
        """
    assert run_script(with_module(source)) == "[6.25, 6.25, 2.25] 6.25\n"


@only_on_linux
def test_each_fork_has_the_edits_so_far_and_keeps_its_own(run_script):
    source = """
        def edit_and_fork():
            finder.costs[1, 1] = 1
            sys.stdout.write(f"{length()} ")
            sys.stdout.flush()
            if os.fork() == 0:
                print(length(), route.draw()[:4])
                sys.stdout.flush()
                os._exit(0)
            os.wait()

        import sys
        print(in_worker("fork", length))
        wind["east"] = 1
        print(in_worker("fork", length))
        grid.remove_link((1, 1), (0, 2), 0.25)
        print(in_worker("fork", length))
        grid.add_link([(1, 1)], [(0, 2)], 0.5)
        sys.stdout.flush()
        in_worker("fork", edit_and_fork)
        print(length())
        """
    assert run_script(with_module(source)).splitlines() == ["6.25", "4.25", "10.0", "3.5 3.5 b'\\x89PNG'", "4.5"]


@only_on_linux
def test_what_a_worker_cannot_do_raises_in_the_parent(run_script):
    source = """
        import tempfile

        def read_field():
            return field.lengths()

        def report(*job):
            try:
                in_worker("fork", *job)
            except Exception as error:
                print(type(error).__name__, str(error)[:28])

        report(read_field)
        report(len, field)
        tempfile.tempdir = "/missing"  # so that the library cannot be loaded again
        report(length, grid)
        report(length, finder)
        """
    assert [line.split()[:3] for line in run_script(with_module(source)).splitlines()] == [
        ["RuntimeError", "a", "field,"],
        ["TypeError", "a", "field"],
        ["OSError", "after", "a"],
        ["OSError", "after", "a"],
    ]


def test_a_finders_pickle_has_its_rules_and_shares_its_map():
    random = np.random.default_rng(1)
    grid = sapper.Map(walls=random.random((20, 20)) < 0.2, terrain=random.integers(3, size=(20, 20)))
    rules = {"moves": 8, "break_price": 2, "terrain": {1: 2.5, 2: sapper.Terrain(strength=3)}, "turn_length": 0.5}
    finder = sapper.Finder(grid, costs=random.uniform(1, 2, (20, 20)), **rules)
    its_grid, twin = pickle.loads(pickle.dumps((grid, finder)))
    assert twin.map is its_grid
    for each in (finder, twin):
        each.map.walls[5] = True
        each.costs[7] = 9
    np.testing.assert_array_equal(twin.field_to((0, 0), 8).lengths(), finder.field_to((0, 0), 8).lengths())
    with pytest.raises(MemoryError):
        pickle.loads(pickle.dumps(sapper.Finder(grid, memory_limit=100))).field_to((0, 0))
