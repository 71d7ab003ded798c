"""Defilade inside an interpreter: forks, Ctrl+C and too little memory."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, signals and rlimits")

PRELUDE = """
import defilade, multiprocessing, numpy as np, os, resource, signal, threading

def level(side):
    return defilade.Terrain(np.random.default_rng(1).random((side, side)) > 0.02)
"""


def run(script):
    """In a process of its own, so that a hang or an abort fails only this test."""
    command = [sys.executable, "-W", "ignore", "-c", PRELUDE + script]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout.split()


@pytest.mark.parametrize("first", ["", "defilade.set_threads(3)"])
def test_a_process_that_forks_after_threaded_work_goes_on_working(first):
    script = f"""
{first}
def work(_):
    # Small, since CI runs this unoptimised; each is still shared out among threads.
    regions = defilade.Partition(level(300)).regions()
    return len(regions), int(defilade.Analysis(level(32)).exposure.sum())

expected = work(0)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(work, range(3)) == [expected] * 3, work(0) == expected)
"""
    assert run(script) == ["True", "True"]


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    "call",
    [
        "defilade.Sight(hills).exposure()",
        "routes.find_each([(0, 0, 1499, 1499)] * 100_000)",
        "defilade.Influence(hills).step(10**9)",
    ],
)
def test_ctrl_c_ends_a_call_that_would_take_hours(call, threads):
    script = f"""
defilade.set_threads({threads})
bumps = np.random.default_rng(1).random((1500, 1500))
hills = defilade.Terrain(bumps < 2, heights=bumps, costs=1 + bumps)
routes = defilade.RouteMap(hills)
# A shell's background job inherits an ignored SIGINT.
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print("interrupted", routes.distance((0, 0), (9, 0)) > 9)
"""
    assert run(script) == ["interrupted", "True"]


def test_work_that_the_memory_cannot_hold_raises_and_the_interpreter_lives():
    script = """
huge = defilade.Terrain(np.ones((16384, 16384), bool))
defilade.Partition(level(300))
pages = int(open("/proc/self/statm").read().split()[5])
resource.setrlimit(resource.RLIMIT_DATA, (pages * resource.getpagesize() + (200 << 20),) * 2)
for call in [
    huge.clearance,
    huge.shapes,
    lambda: defilade.Analysis(huge),
    lambda: defilade.Partition(huge),
    lambda: defilade.Influence(huge),
    lambda: defilade.Sight(huge).exposure(),
    lambda: defilade.RouteMap(huge).distances_from([(0, 0)]),
    lambda: huge.edited((0, 0), (1, 1), ground_height=1),
]:
    try:
        call()
    except MemoryError as error:
        print("B" in str(error))
print(len(defilade.Analysis(level(20)).partition().regions()) > 0)
"""
    assert run(script) == ["True"] * 9
