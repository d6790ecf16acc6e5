"""Every export gives the same people, however it was saved."""

import csv
import io

import pytest

from pcatheory import PCAError
from pcatheory.course.platforms import read_roster
from tests.course.platforms import samples
from tests.course.platforms.samples import saved, table

EXPORTS = [
    ("Canvas", samples.CANVAS),
    ("Moodle's worksheet", samples.WORKSHEET),
    ("Moodle", samples.MOODLE),
    ("Blackboard", samples.BLACKBOARD + "Lee_PreviewUser,Di,dlee_previewuser,,,\n"),
    ("Brightspace", samples.BRIGHTSPACE),
    ("Gradescope", samples.GRADESCOPE + "Di Lee,,dlee@example.edu,Instructor\n"),
    ("Gradescope", table("First Name,Last Name,SID,Email,Sections,Total Score", "{first},{last},{id},,,1")),
    ("", table("Class of 2026\n\nStudent number,Name", '{id},"{last}, {first}"')),
    ("", table("Name,Vorname,Matrikelnummer", "{last},{first},{id}")),
]


def delimited(rows, delimiter, encoding):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(rows):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in rows:
        book.active.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize(("platform", "text"), EXPORTS, ids=[platform for platform, _ in EXPORTS])
@pytest.mark.parametrize(
    "form", [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16"), (";", "cp1252"), None]
)
def test_an_export_gives_its_students_with_their_ids_as_text(tmp_path, platform, text, form):
    rows = list(csv.reader(io.StringIO(text)))
    roster = read_roster(saved(tmp_path, delimited(rows, *form) if form else workbook(rows)))
    assert roster.platform == platform
    assert [person.ids["number"] for person in roster.people] == ["0071", "0072", "0073"]
    assert roster.people[1].name in ("Bo Müller", "Müller, Bo")


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("007\n\n# auditing\nawu\n007\n", [("", {"id": "007"}), ("", {"id": "awu"})]),
        ("Ada Wu\nLi, Bo\nAda Wu\n", [("Ada Wu", {}), ("Li, Bo", {}), ("Ada Wu", {})]),
        ("Name\nWu, Ada\n", [("Wu, Ada", {})]),
        ("Ada Wu <a@example.edu>\n", [("Ada Wu", {"email": "a@example.edu"})]),
        ("sep=;\nWu, Ada;007;a@example.edu\n", [("Wu, Ada", {"id": "007", "email": "a@example.edu"})]),
        ("Student,ID,Section\nAda Wu,007,A\n", [("Ada Wu", {"id": "007"})]),
        ("SIS Login ID,ID,Student\nawu,101.0,Ada Wu\n", [("Ada Wu", {"canvas": "101", "username": "awu"})]),
        ("First name,Last name,Email address,Groups\nAda,Wu,a@b.edu,\n", [("Ada Wu", {"email": "a@b.edu"})]),
    ],
)
def test_a_plain_list_is_read(tmp_path, text, people):
    assert [(person.name, person.ids) for person in read_roster(saved(tmp_path, text)).people] == people


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "lists no students"),
        ("Name,ID\n", "lists no students"),
        ('Name,ID\n"Ada,1\nBo,2\n', "line 2: a quotation mark is not closed"),
        ("Name,ID\nWu, Ada,1\n", "line 2.*more cells than the header"),
        ("Name,ID\nAda,1.23457E+11\n", "turned an ID into '1.23457E.11'"),
        ("Identifiant,Nom complet,Statut\nParticipant 1,Ada Wu,Remis\n", "Head those columns"),
        (b"%PDF\0\0\0\1", "not text"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, content, message):
    with pytest.raises(PCAError, match=f"roster.csv: .*{message}"):
        read_roster(saved(tmp_path, content))
