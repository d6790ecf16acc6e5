"""Every name gets a row, and no two students share one."""

import pytest

from pcatheory import PCAError
from pcatheory.course.catalog import installed
from pcatheory.course.grader.roster import roster
from tests.course.grader.submissions import FIRST, lay_out, zipped


@pytest.fixture(params=["folder", "zip"])
def found(request, tmp_path):
    def found(*names):
        files = dict.fromkeys(names, "")
        lay_out(tmp_path, {"class.zip": zipped(files)})
        path = lay_out(tmp_path / "class", files) if request.param == "folder" else tmp_path / "class.zip"
        with roster(path, installed()) as (students, remarks):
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
    with roster(tmp_path / "export.zip", installed()) as (students, _):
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


def files_of(students):
    return {name: [e.parts[-1] for e in each.entries if not e.is_folder] for name, each in students.items()}


@pytest.mark.parametrize(
    ("prefix", "name"),
    [
        ("lastfirst_123_456789_", "lastfirst_123"),
        ("lastfirst_LATE_123_456789_", "lastfirst_123"),
        ("team_a_123_456789_", "team_a_123"),
        ("müllerzoë_123_456789_", "müllerzoë_123"),
        ("anon_aB3xZ_456789_", "anon_aB3xZ"),
        ("LATE_anon_aB3xZ_456789_", "anon_aB3xZ"),
        ("HW_1_username_attempt_2026-01-02-03-04-05_", "username"),
        ("Week 1_a_wu_attempt_2026-01-02-03-04-05_", "a_wu"),
        ("HW_1_20260042_attempt_2026-01-02-03-04-05_", "20260042"),
        ("397063-2557369 - First Last - Sep 24, 2024 926 PM/", "First Last_397063"),
        ("397063-2557369 - Mary-Ann Wu- Sep 24, 2024 926 PM/", "Mary-Ann Wu_397063"),
        ("397063-2557369 - Wu, Ada - 24 sept. 2024 21h26 - ", "Wu, Ada_397063"),
        ("397063-2557369 - Team 2 - Ada Wu - 2024-09-24 2126/", "Team 2 - Ada Wu_397063"),
    ],
)
def test_a_download_with_one_student_is_read(found, prefix, name):
    files = ["sample_covariance-1.py", "x_1_234567_y - z.ipynb"]
    students, remarks = found(*(prefix + file for file in files))
    assert files_of(students) == {name: files}
    assert "one student" not in remarks


def test_canvas_reads_late_work_and_typed_answers(found):
    students, _ = found("wuada_LATE_12_text.html", "libo_13_456789_a.py")
    assert files_of(students) == {"libo_13": ["a.py"], "wuada_12": ["text.html"]}
    assert [each.notes for each in students.values()] == [[], ["Handed in late."]]


@pytest.mark.parametrize("start", ["hw_2", "cs_101"])
def test_a_class_with_one_prefix_is_not_one_student_from_canvas(found, start):
    students, remarks = found(f"{start}_123456_ada.zip", f"{start}_123457_bo.ipynb")
    assert list(students) == [f"{start}_123456_ada", f"{start}_123457_bo"]
    assert "If they are one student's, from Canvas" in remarks


def test_a_stray_name_with_a_students_id_costs_nobody_their_files(found):
    students, _ = found(*(f"{who}_456789_a.py" for who in ["wu_11", "li_12", "ng_13", "copy_11"]))
    assert files_of(students) == {name: ["a.py"] for name in ["copy_11", "li_12", "ng_13", "wu_11"]}


def graded(tmp_path, files):
    lay_out(tmp_path, {"download.zip": zipped(files)})
    with roster(tmp_path / "download.zip", installed()) as (students, remarks):
        return {student.name: student for student in students}, " ".join(remarks)


def receipt(who, comment="There are no student comments for this assignment."):
    typed = "There is no student submission text data for this assignment."
    return f"Name: {who}\r\nAssignment: x\r\n\r\nSubmission Field:\r\n{typed}\r\n\r\nComments:\r\n{comment}"


def test_blackboards_receipts_say_where_the_title_ends(tmp_path):
    name = "pca_lab_s_{}_attempt_2026-01-0{}-03-04-05{}".format
    files = {name(1, 2, ".txt"): receipt("Ada (Addy) Wu (s_1)"), name(2, 2, ".txt"): b"\xff\0"}
    files |= {name(1, 3, ".txt"): receipt("Ada (Addy) Wu (s_1)", "Please use this one.")}
    files |= dict.fromkeys([name(1, 2, "_a.py"), name(1, 3, "_a.py"), name(2, 2, "_a.py")], "x")
    students, remarks = graded(tmp_path, files)
    assert files_of(students) == {
        "s_1": ["a.py", name(1, 3, ".txt"), "a.py"],
        "s_2": [name(2, 2, ".txt"), "a.py"],
    }
    assert students["s_1"].author.name == "Ada (Addy) Wu"
    assert not remarks


def test_without_receipts_the_title_is_what_the_names_share(found):
    heads = ["pca_lab_a_wu", "pca_lab_b_wu", "Other_cy"]
    students, remarks = found(*(f"{head}_attempt_2026-01-02-03-04-05_a.py" for head in heads))
    assert list(students) == ["a_wu", "b_wu", "cy"]
    assert "follow the title pca_lab." in remarks


def test_brightspace_keeps_the_latest_copy_of_each_file(tmp_path):
    ada = "1-9 - Ada Wu - {}/{}".format
    early, late = "Sep 30, 2024 926 PM", "Oct 1, 2024 1205 AM"
    files = [ada(early, "a.py"), ada(early, "b.py"), ada(early, "c.py"), ada(late, "a.py"), "index.html"]
    files += [f"2-9 - Ada Wu - 0{day}-03-2024 926/a.py" for day in (1, 2)]
    students, _ = graded(tmp_path, dict.fromkeys(files, "x") | {ada(late, "c.py"): ""})
    kept = {"/".join(entry.parts) for entry in students["Ada Wu_1"].entries}
    assert kept == {ada(early, "b.py"), ada(early, "c.py"), ada(late, "a.py"), ada(late, "c.py")}
    assert "a.py of 2024-09-30 21:26" in students["Ada Wu_1"].notes[0]
    assert list(students) == ["Ada Wu_1", "Ada Wu_2"]
    assert files_of(students)["Ada Wu_2"] == ["a.py", "a.py"]


METADATA = """\
---
submission_1:
  :created_at: !ruby/object:ActiveSupport::TimeWithZone
    utc: &1 2026-01-02 03:04:05.123456000 Z
  :history:
  - :submitters:
    - :name: Former Partner
  :submitters:
  - !ruby/hash:ActiveSupport::HashWithIndifferentAccess
    :name: Zoë Wu
    :sid: 0071
    :email: zoe@example.edu
  :results:
    output: "\x1b[0m never closed
submission_2:
  :submitters:
  - :name: Bo Li
    :sid:
    :email: bo@example.edu
  - :name: Cy No
    :sid: '72'
  :created_at: *1
submission_3:
  :submitters:
  - :name: [broken
submission_4:
  :submitters: !!python/object/apply:builtins.int ["4"]
submission_6:
  :submitters:
  - :name: Di Gone
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_gradescopes_metadata_names_each_submitter_whatever_else_it_holds(tmp_path, newline):
    files = {f"assignment_9_export/submission_{k}/{k}.py": "" for k in range(1, 6)}
    files["assignment_9_export/submission_metadata.yml"] = METADATA.replace("\n", newline)
    students, remarks = graded(tmp_path, files)
    named = {"Zoë Wu_0071": ["1.py"], "Bo Li_bo@example.edu": ["2.py"], "Cy No_72": ["2.py"]}
    assert files_of(students) == named | {f"submission_{k}": [f"{k}.py"] for k in (3, 4, 5)}
    assert students["Cy No_72"].notes == ["Handed in together with Bo Li_bo@example.edu."]
    assert "does not say whose" in students["submission_3"].notes[0]
    assert "not in the download: submission_6" in remarks
    with roster(lay_out(tmp_path / "unzipped", files), installed()) as (unzipped, _):
        assert [student.name for student in unzipped] == list(students)


def test_an_index_alone_is_no_class(found):
    with pytest.raises(PCAError, match="no submissions"):
        found("submission_metadata.yml")


def test_the_notes_of_many_namesakes_stay_short(found):
    students, _ = found(*(f"ada.x{k}" for k in range(40)))
    assert len(students) == 40
    assert all("and 34 more" in student.notes[0] for student in students.values())
