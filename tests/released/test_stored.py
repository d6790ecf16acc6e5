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


@pytest.mark.slow
def test_an_instructors_course_of_format_1_keeps_its_points():
    with pins.among_files():
        code, record = pins.run("course test instructor-1")
    assert (code, record["exercises"][0]["possible"]) == (0, 11.5)


@pytest.mark.slow
def test_a_hand_out_of_format_2_keeps_its_checks():
    with pins.among_files():
        [exercise] = pins.run("course check course-2")[1]["exercises"]
    unpassed = {part["name"]: part["status"] for part in exercise["parts"] if part["status"] != "passed"}
    assert (exercise["points"], unpassed) == (10, {"private": "ungraded", "manual": "ungraded"})
