"""Work goes to a person only when it is theirs for sure, and everybody has a row."""

import pytest

from tests.course.platforms import samples
from tests.course.platforms.samples import enrolled

METADATA = "submission_1:\n  :submitters:\n  - :name: Addy W\n    :sid: '0071'\n"
BLACKBOARD = "HW_1_awu_attempt_2026-01-02-03-04-05_a.py"
BRIGHTSPACE = "5-9 - Ada Wu - Sep 24, 2024 926 PM/a.py"


@pytest.mark.parametrize(
    ("roster", "names"),
    [
        (samples.CANVAS, ["wuada_101_456789_a.py"]),
        (samples.CANVAS, ["wuada_101/a.py"]),
        (samples.CANVAS, ["101.zip"]),
        (samples.CANVAS, ["0071.zip"]),
        (samples.CANVAS, ["71.zip"]),
        (samples.CANVAS, ["AWU.ipynb"]),
        (samples.CANVAS, ["Ada_Wu/a.py"]),
        (samples.CANVAS, {"submission_1/a.py": "", "submission_metadata.yml": METADATA}),
        (samples.WORKSHEET, ["Ada Wu_11_assignsubmission_file/a.py"]),
        (samples.WORKSHEET, ["Team 1-Ada Wu_11_assignsubmission_file/a.py"]),
        (samples.WORKSHEET, ["Participant_11_assignsubmission_file/a.py"]),
        (samples.MOODLE, ["Ada Wu_11_assignsubmission_file/a.py"]),
        (samples.BLACKBOARD, [BLACKBOARD]),
        (samples.GRADESCOPE, [BLACKBOARD]),
        (samples.GRADESCOPE, ["wuada_72_456789_a.py", "stranger_9_456789_a.py"]),
        (samples.BRIGHTSPACE, [BRIGHTSPACE]),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else next(iter(value)),
)
def test_work_goes_to_its_person_and_the_others_are_absent(tmp_path, roster, names):
    students, _, remarks = enrolled(tmp_path, roster, names)
    rows = {student.person.ids["number"]: student for student in students if student.person}
    assert [entry.parts[-1] for entry in rows["0071"].entries if entry.open]
    assert not rows["0071"].notes
    for absent in (rows["0072"], rows["0073"]):
        assert (absent.entries, absent.sources, absent.notes[0]) == ([], [], "Handed in nothing.")
    assert "No work was found for 2 students" in remarks


@pytest.mark.parametrize(
    ("roster", "names", "note"),
    [
        (samples.CANVAS, ["wuada_555_456789_a.py"], "matches nobody"),
        (samples.CANVAS, ["ada.zip"], "matches nobody"),
        (samples.CANVAS, ["anon_aB3xZ_456789_a.py"], "anonymous"),
        (samples.WORKSHEET, ["Team A_11_assignsubmission_file/a.py"], "matches nobody"),
        (samples.GRADESCOPE, ["awu@elsewhere.edu.zip"], "matches nobody"),
        ("Name,ID\nBo Li,101\n", ["wuada_101_456789_a.py"], "matches nobody"),
        ("Name,ID\nAda Wu,1\nAda Wu,2\n", [BRIGHTSPACE], "any of Ada Wu (1), Ada Wu (2)"),
        ("Wei Li\nLi Wei\n", ["Wei Li.zip"], "any of Wei Li, Li Wei"),
        ("Ada Wu\n", [BRIGHTSPACE, "6" + BRIGHTSPACE], "so may another row"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_doubtful_work_keeps_its_own_row(tmp_path, roster, names, note):
    students, _, remarks = enrolled(tmp_path, roster, names)
    assert [each.person for each in students if each.sources] == [None] * len(names)
    assert all(note in each.notes[-1] for each in students if each.sources)
    assert all("may be in a row" in each.notes[-1] for each in students if each.person)
    assert len({each.name for each in students}) == len(students)
    assert "Matched to nobody" in remarks


def test_namesakes_are_told_apart_by_their_ids(tmp_path):
    roster = samples.CANVAS.replace("No, Cy", "Wu, Ada")
    students, _, _ = enrolled(tmp_path, roster, ["wuada_101_456789_a.py", "wuada_103_456790_b.py"])
    assert [(each.name, each.sources) for each in students[1:]] == [
        ("Wu, Ada (101)", ["wuada_101_456789_a.py"]),
        ("Wu, Ada (103)", ["wuada_103_456790_b.py"]),
    ]


def test_two_rows_with_one_persons_ids_are_merged(tmp_path):
    ada = enrolled(tmp_path, samples.CANVAS, ["awu.zip", "awu.txt", "wuada_101_456789_a.py"])[0][-1]
    assert len(ada.entries) == 3
    assert ada.notes == ["Graded together, as one person's: awu.txt, awu.zip, wuada_101."]


def test_a_groups_work_from_canvas_is_pointed_out(tmp_path):
    ada = enrolled(tmp_path, samples.CANVAS, ["team1_101_456789_a.py"])[0][-1]
    assert "If that is a group" in ada.notes[0]


def test_the_roster_mends_a_user_name_that_was_cut_short(tmp_path):
    names = [f"HW_s_{k}_attempt_2026-01-02-03-04-05_a.py" for k in (101, 102)]
    students, _, remarks = enrolled(tmp_path, "s_101\ns_102\n", names)
    assert {each.name: each.sources for each in students} == {"s_101": names[:1], "s_102": names[1:]}
    assert not remarks
