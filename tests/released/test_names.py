import subprocess
import sys
from itertools import takewhile

import pytest

from tests.released import names, pins


def takes_the_same_calls(before, now):
    """New parameters are optional, and follow the positional ones. An old one may gain a default."""
    required_before = {word for word in before if "=" not in word}
    now = [name if (name := word.partition("=")[0]) in required_before else word for word in now]
    old, new = (list(takewhile(lambda word: word[0] != "*", words)) for words in (before, now))
    added = set(now) - set(before)
    return (
        new[: len(old)] == old
        and set(before) <= set(now)
        and all("=" in word or word[0] == "*" for word in added)
    )


def faults(before, now):
    for aspect, old in before.items():
        if aspect not in now:
            yield f"it lost its {aspect}"
        elif aspect == "parameters":
            if not takes_the_same_calls(old, now[aspect]):
                yield f"it took {old}, and takes {now[aspect]}"
        elif aspect == "unpacks to":
            if old != now[aspect]:
                yield f"it unpacked to {old}, and unpacks to {now[aspect]}"
        else:
            yield from (f"it lost {each}" for each in old if each not in now[aspect])


@pytest.mark.parametrize("release", pins.RELEASES)
def test_names_members_and_signatures_stay(release):
    now, pinned = names.describe(), pins.read(release, "names")
    assert [f"{name}: {fault}" for name in pinned for fault in faults(pinned[name], now.get(name, {}))] == []


@pytest.mark.parametrize(
    ("now", "is_compatible"),
    [
        ("a b=1 c=2 * j=0 k=3", True),
        ("a=0 b=1 * k=3", True),
        ("a * k=3", False),
        ("x b=1 * k=3", False),
        ("a c=2 b=1 * k=3", False),
        ("a b=2 * k=3", False),
        ("a b * k=3", False),
        ("a * b=1 k=3", False),
        ("a / b=1 * k=3", False),
        ("a b=1 * j k=3", False),
    ],
)
def test_a_signature_may_only_grow(now, is_compatible):
    assert takes_the_same_calls(["a", "b=1", "*", "k=3"], now.split()) == is_compatible


def exported(release, module):
    return pins.read(release, "names").get(module, {}).get("has", [])


@pytest.mark.parametrize(
    "module", [pytest.param(name, marks=pytest.mark.slow if "." in name else ()) for name in names.MODULES]
)
def test_a_bare_import_reaches_every_name(module):
    """In a new process, where no other import has loaded a lazy name."""
    pinned = {name for release in pins.RELEASES for name in exported(release, module)}
    program = f"""
import {module}
assert {pinned} <= set(dir({module}))
for name in {sorted(pinned)}:
    getattr({module}, name)
from {module} import *
assert {pinned} <= set(globals())
"""
    subprocess.run([sys.executable, "-c", program], check=True)
