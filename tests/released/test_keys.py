import pytest

from tests.released import keys, pins

SLOW = ("audit", "check", "course check", "grade", "sheet --seed ada --solutions", "theorems", "tour")
RUNS = [
    pytest.param(release, command, marks=pytest.mark.slow if command.startswith(SLOW) else ())
    for release in pins.RELEASES
    for command in pins.read(release, "keys")
]


@pytest.mark.parametrize(("release", "command"), RUNS)
def test_json_keeps_its_keys_and_their_types(release, command):
    before, now = pins.read(release, "keys")[command], keys.describe(command)
    assert {path: now["types"].get(path) for path in before["types"]} == before["types"]
    assert now["exit code"] == before["exit code"]
