"""Every name gets a row, and no two students share one."""

import pytest

from pcatheory import PCAError
from pcatheory.course.grader.roster import roster
from tests.course.grader.submissions import FIRST, lay_out, zipped


@pytest.fixture(params=["folder", "zip"])
def found(request, tmp_path):
    def found(*names):
        files = dict.fromkeys(names, "")
        lay_out(tmp_path, {"class.zip": zipped(files)})
        path = lay_out(tmp_path / "class", files) if request.param == "folder" else tmp_path / "class.zip"
        with roster(path) as (students, remarks):
            return {student.name: student for student in students}, " ".join(remarks)

    return found


def test_each_name_at_the_top_is_a_student(found):
    names = [
        "a.b/x",
        "Bo.ZIP",
        "c.d.ipynb",
        "d.ipynb.txt",
        "empty/",
        "f/.git/x",
        "g.pdf",
        ".DS_Store",
        "__MACOSX/x",
    ]
    students, remarks = found(*names)
    assert list(students) == ["a.b", "Bo", "c.d", "d", "empty", "f", "g"]
    assert not remarks


def test_names_alike_keep_their_own_rows_and_are_pointed_out(found):
    students, _ = found("Ada.zip", "ada.ipynb", "ada/x", "bo.txt")
    assert list(students) == ["ada", "ada.ipynb", "Ada.zip", "bo"]
    assert "like Ada.zip, ada.ipynb" in students["ada"].notes[0]
    assert not students["bo"].notes


@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        ("Al Wu_{}_assignsubmission_file_/{}", "Al Wu_{}"),
        ("Al Wu_{}_assignsubmission_file_{}", "Al Wu_{}"),
        ("wual_{}_5550001_{}", "wual_{}"),
        ("wual_LATE_{}_5550001_{}", "wual_{}"),
        ("Week 1_wu{}_attempt_2026-01-02-03-04-05_{}", "wu{}"),
    ],
)
def test_a_platforms_files_go_to_their_student_under_their_own_names(found, pattern, name):
    students, _ = found(pattern.format(11, "a.txt"), pattern.format(11, "b.zip"), pattern.format(12, "a.txt"))
    files = {name: [e.parts[-1] for e in s.entries if not e.is_folder] for name, s in students.items()}
    assert files == {name.format(11): ["a.txt", "b.zip"], name.format(12): ["a.txt"]}


def test_names_that_only_look_like_a_platforms_are_not_merged(found):
    assert len(found("hw_2_123456_ada.zip", "hw_2_234567_bo.zip", "HW_2_345678_cy.zip")[0]) == 3


def test_a_folder_around_the_class_is_opened(found):
    students, remarks = found("class/ada/x", "class/bo.zip")
    assert list(students) == ["ada", "bo"]
    assert "taken from the folder class" in remarks


def test_a_zip_of_a_folder_of_another_name_is_opened(tmp_path):
    lay_out(tmp_path, {"export.zip": zipped({"week 1/ada/x": "", "week 1/bo.zip": ""})})
    with roster(tmp_path / "export.zip") as (students, _):
        assert [student.name for student in students] == ["ada", "bo"]


def test_one_student_alone_is_not_taken_for_a_class(found):
    students, remarks = found(f"ada/{FIRST}", "ada/answers.txt")
    assert list(students) == ["ada"]
    assert "ada counts as one student" in remarks


def test_earlier_grades_are_no_student(found):
    students, remarks = found("ada.txt", "old/gradebook.csv", "old/feedback/ada.txt")
    assert list(students) == ["ada"]
    assert "old holds earlier grades" in remarks


def test_a_student_who_encloses_earlier_grades_keeps_a_row(found):
    assert "ada" in found("bo.txt", "ada/gradebook.csv", "ada/feedback/ada.txt", "ada/hw.ipynb")[0]


@pytest.mark.parametrize(
    ("name", "message"), [(FIRST, "one student's course"), (".DS_Store", "no submissions")]
)
def test_what_is_no_class_is_refused(found, name, message):
    with pytest.raises(PCAError, match=message):
        found(name)
