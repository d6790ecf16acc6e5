"""An export has one assignment's marks, on the platform's scale, for those whose work is known."""

import pytest

from pcatheory import PCAError
from pcatheory.course.platforms import Result, check_export, export
from tests.course.platforms import samples
from tests.course.platforms.samples import enrolled

CANVAS = ["wuada_101_456789_a.py", "müllerbo_102_456790_a.py"]
MOODLE = ["Ada Wu_11_assignsubmission_file/a.py", "Bo Müller_12_assignsubmission_file/a.py"]
COLUMNS = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
FEEDBACK = "<pre>a &lt; b<br>&quot;c&#92;</pre>"


@pytest.fixture
def exported(tmp_path):
    """Ada has 2 points of 3, and everybody else has none."""

    def exported(platform, roster, names, assignment="pca", possible=3):
        students, roster, _ = enrolled(tmp_path, roster, names)
        check_export(platform, students, roster, assignment)
        points = [2 if "ada" in str(each.sources).lower() else 0 for each in students]
        results = [Result(s, p, possible, 'a < b\n"c\\\n') for s, p in zip(students, points, strict=True)]
        rows, remarks = export(platform, results, roster, assignment)
        return rows, " ".join(remarks)

    return exported


@pytest.mark.parametrize("assignment", ["pca", "PCA (12345)"])
def test_canvas_gets_its_own_column_and_scale_and_no_zero_that_may_be_false(exported, assignment):
    rows, remarks = exported("canvas", samples.CANVAS, [*CANVAS, "cy.zip"], assignment)
    assert rows == [
        [*COLUMNS, "PCA (12345)"],
        ["Points Possible", "", "", "", "", "20"],
        ["Müller, Bo", "102", "0072", "bmuller", "A", "0"],
        ["Wu, Ada", "101", "0071", "awu", "A", "13.33"],
    ]
    assert "out of 3 are scaled to marks out of 20" in remarks
    assert "as their work may be in another row: No, Cy." in remarks
    assert "whose work it is: cy." in remarks


def test_an_excused_student_stays_excused(exported):
    rows, remarks = exported("canvas", samples.CANVAS, CANVAS, "Quiz")
    assert [(row[1], row[-1]) for row in rows[2:]] == [("103", "0"), ("101", "3.33")]
    assert "excused: Müller, Bo" in remarks
    assert "gives 0 to those who handed in nothing: No, Cy." in remarks


def test_an_absent_student_keeps_a_mark_that_is_there(exported):
    rows, remarks = exported("canvas", samples.CANVAS, CANVAS)
    assert [row[1] for row in rows[2:]] == ["102", "101"]
    assert "have a mark already: No, Cy." in remarks


def test_an_assignment_without_points_keeps_its_settings(exported):
    rows, remarks = exported("canvas", samples.CANVAS.replace("20.00", "0.00"), CANVAS)
    assert [row[-1] for row in rows] == ["PCA (12345)", "0", "2"]
    assert "not scaled" in remarks


def test_a_new_assignment_is_pointed_out(exported):
    rows, remarks = exported("canvas", samples.CANVAS, CANVAS, "PC")
    assert [row[-1] for row in rows] == ["PC", "3", "0", "0", "2"]
    assert "one of: Quiz (7), PCA (12345)." in remarks


@pytest.mark.parametrize("roster", [None, "Bo Müller\nCy No\n"])
def test_canvas_takes_the_ids_in_its_downloads_names(exported, roster):
    rows, _ = exported("canvas", roster, CANVAS)
    assert [(row[1], row[-1]) for row in rows] == [("ID", "pca"), ("", "3"), ("102", "0"), ("101", "2")]


def test_two_rows_of_one_id_are_both_left_out(exported):
    rows, remarks = exported("canvas", None, [*CANVAS, "nocy_103_456791_a.py", "copy_101_456792_a.py"])
    assert [row[1] for row in rows[2:]] == ["102", "103"]
    assert "same ID: copy_101, wuada_101" in remarks


def test_nothing_possible_is_no_mark(exported):
    rows, remarks = exported("canvas", samples.CANVAS, CANVAS, possible=0)
    assert len(rows) == 2
    assert "nothing could be graded" in remarks


def test_moodles_worksheet_is_filled_in(exported):
    assert exported("moodle", samples.WORKSHEET, MOODLE)[0] == [
        ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)", "Feedback comments"],
        ["Participant 11", "Ada Wu", "66.67", "100.00", "-", FEEDBACK],
        ["Participant 12", "Bo Müller", "0", "100.00", "2 January 2026, 3:04 PM", FEEDBACK],
        ["Participant 13", "Cy No", "0", "100.00", "-", FEEDBACK],
    ]


def test_an_anonymous_worksheet_in_german_keeps_its_words(exported):
    header = "ID;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)"
    names = ["Teilnehmerin_11_assignsubmission_file/a.py"]
    rows, remarks = exported("moodle", f"{header}\nTeilnehmer/in11;;7,50;-\n", names)
    assert rows == [header.split(";"), ["Teilnehmer/in11", "0", "7,50", "-"]]
    assert "out of 7.5" in remarks
    assert "holds no feedback" in remarks


def test_a_worksheet_is_made_from_moodles_names(exported):
    rows, remarks = exported("moodle", None, MOODLE)
    assert rows[:2] == [
        ["Identifier", "Full name", "Grade", "Last modified (grade)", "Feedback comments"],
        ["Participant 11", "Ada Wu", "2", "-", FEEDBACK],
    ]
    assert "out of 3. Check" in remarks


def test_moodles_gradebook_knows_people_by_their_addresses(exported):
    assert exported("moodle", samples.MOODLE, MOODLE)[0] == [
        ["Email address", "Assignment: PCA (Real)", "Assignment: PCA (Feedback)"],
        ["awu@example.edu", "2", FEEDBACK],
        ["bmuller@example.edu", "0", FEEDBACK],
        ["cno@example.edu", "0", FEEDBACK],
    ]


@pytest.mark.parametrize(
    ("platform", "roster", "names", "assignment", "message"),
    [
        ("canvas", samples.WORKSHEET, CANVAS, "PCA", "cannot use a roster from Moodle"),
        ("moodle", samples.CANVAS, CANVAS, "PCA", "cannot use a roster from Canvas"),
        ("canvas", None, ["ada.zip"], "PCA", "Export the course's gradebook"),
        ("moodle", "Ada Wu\n", ["Ada Wu.zip"], "PCA", "grading worksheet"),
        ("canvas", samples.CANVAS, ["anon_aB3xZ_456789_a.py"], "PCA", "anonymous IDs are in no roster"),
        ("moodle", samples.WORKSHEET.replace("pant 1", "pant 2"), MOODLE, "PCA", "this assignment's"),
        ("moodle", samples.WORKSHEET.replace("Maximum Grade", "Scale"), MOODLE, "PCA", "to Point"),
        ("canvas", samples.CANVAS.replace("Quiz", "PCA"), CANVAS, "PCA", "several assignments"),
        ("canvas", None, CANVAS, "Final Score 1", "Canvas ignores"),
        ("canvas", None, CANVAS, " ", "has no name"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_an_export_that_cannot_be_made_is_refused_before_grading(
    tmp_path, platform, roster, names, assignment, message
):
    students, roster, _ = enrolled(tmp_path, roster, names)
    with pytest.raises(PCAError, match=message):
        check_export(platform, students, roster, assignment)
