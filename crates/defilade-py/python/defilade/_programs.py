"""The commands that the wheel installs."""

import signal
import sys

from ._core import run_program


def _run(is_genpathmaps: bool) -> int:
    # Python's own handler would wait for the program to end.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_program(is_genpathmaps, sys.argv)


def defilade() -> int:
    return _run(is_genpathmaps=False)


def genpathmaps() -> int:
    return _run(is_genpathmaps=True)
