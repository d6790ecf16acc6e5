import subprocess
import sys
from math import inf

import pytest

from tests.released import commands, pins


def takes_the_same_words(before, now):
    """It may gain choices or a wider range, and become optional or repeatable."""
    kept = ["type", "default", "negates", *before.keys() & {"multiple", "without a value"}]
    return (
        all(before.get(key) == now.get(key) for key in kept)
        and now.get("values") in (before.get("values"), -1 if before.get("values") == 1 else 0)
        and set(before.get("choices", ())) <= set(now.get("choices", ()))
        and now.get("min", -inf) <= before.get("min", -inf)
        and now.get("max", inf) >= before.get("max", inf)
        and ("required" in before or "required" not in now)
    )


def faults(before, now):
    for name in before:
        if name not in now:
            yield f"{name} is gone"
        elif not takes_the_same_words(before[name], now[name]):
            yield f"{name} was {before[name]}, and is {now[name]}"
    yield from (f"{name} is new and required" for name in now.keys() - before if "required" in now[name])


@pytest.mark.parametrize("release", pins.RELEASES)
def test_commands_arguments_and_flags_stay(release):
    now, pinned = commands.describe(), pins.read(release, "commands")
    assert [f"{name}: {fault}" for name in pinned for fault in faults(pinned[name], now.get(name, {}))] == []


@pytest.mark.slow
def test_the_package_runs_as_a_module():
    subprocess.run([sys.executable, "-m", "pcatheory", "--version"], check=True)
