import pytest

from tests.released import pins, stored


@pytest.fixture(params=pins.RELEASES)
def pinned(request):
    return pins.read(request.param, "stored")


def test_a_course_folder_keeps_the_hints_seen(pinned):
    assert stored.hints() == pinned["hints"]


@pytest.mark.slow
def test_a_course_folder_keeps_its_outcomes(pinned):
    assert stored.exercises() == pinned["exercises"]


@pytest.mark.slow
def test_an_answer_file_keeps_its_marks(pinned):
    assert stored.marks() == pinned["marks"]


def test_a_seed_keeps_its_sheet(pinned):
    assert stored.sheet() == pinned["sheet"]


def test_a_derivation_keeps_its_verdicts_or_gains_proofs(pinned):
    now = stored.verdicts()
    assert now.keys() == pinned["verdicts"].keys()
    for line, verdicts in pinned["verdicts"].items():
        for before, after in zip(verdicts, now[line], strict=True):
            assert after == before or (after == "proved" and before in ("checked", "undecided")), line
