"""Help answers at once, because it loads none of the mathematics."""

import subprocess
import sys

from pcatheory.cli import main, options
from pcatheory.course import process

SLOW_TO_LOAD = {"numpy", "scipy", "sympy", "mpmath", "flint", "pandas", "matplotlib", "lark", "tqdm"}
PROGRAM = """
import contextlib, runpy, sys

for line in sys.argv[1:]:
    sys.argv = ["pcatheory", *line.split()]
    with contextlib.suppress(SystemExit):
        runpy.run_module("pcatheory", run_name="__main__")
print(*sys.modules)
"""


def test_no_help_and_no_version_loads_numpy():
    commands = ["", *main.list_commands(None), "course init", "course check", "course hint"]
    lines = ["--version", *(f"{command} --help" for command in commands)]
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM, *lines], encoding="utf-8")
    assert printed.startswith("pcatheory, version ")
    assert printed.count("Usage: pcatheory") == len(commands)
    assert not SLOW_TO_LOAD & set(printed.splitlines()[-1].split())


def test_the_default_time_limit_is_the_courses_own():
    assert options.SECONDS == process.SECONDS
