import re
from functools import cache

import pytest

from pcatheory import PCAError
from pcatheory.course.sheets import edition, is_answer_file, mark
from pcatheory.course.sheets.answers import blank
from pcatheory.course.sheets.edition import TOPICS, Sheet
from pcatheory.course.sheets.pages import typed

SHEET = Sheet.of("Zoë #007")
BLANK = blank(SHEET)


@pytest.fixture(autouse=True, scope="module")
def _share_problems():
    """Marking builds every problem of the sheet again, and these tests mark only a few sheets."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(edition, "problem", cache(edition.problem))
        yield


def solved(sheet):
    answers = (typed(part) for problem in sheet.problems.values() for part in problem.parts)
    return re.sub("(?m)= $", lambda _: f"= {next(answers)}", blank(sheet))


SOLVED = solved(SHEET)


def statuses(text):
    return [outcome.status for outcome in mark(text)[1]]


def test_a_blank_file_is_not_attempted_and_a_solved_one_passes():
    seed, outcomes = mark(BLANK)
    assert seed == "Zoë #007"
    assert [(found.name, found.status, found.feedback) for found in outcomes] == [
        (f"sheet/{topic}", "not attempted", "") for topic in TOPICS
    ]
    assert statuses(SOLVED) == ["passed"] * 10


@pytest.mark.parametrize("text", ["", "a,b\n1,2\n", "print('pcatheory answers, format 1')"])
def test_other_text_is_no_answer_file(text):
    assert not is_answer_file(text)
    with pytest.raises(PCAError, match="no answer file"):
        mark(text)


def answered(key, text, start=SOLVED):
    changed, count = re.subn(f"(?m)^({key} .*?=).*$", lambda line: f"{line[1]} {text}", start)
    assert count == 1
    return changed


def feedback(key, text):
    """On ada's sheet, whose numbers are pinned."""
    outcome = mark(answered(key, text, ADA))[1][int(key[:-1]) - 1]
    return "passed" if outcome else outcome.feedback.splitlines()["abcde".index(key[-1])]


ADA = solved(Sheet.of("ada"))


@pytest.mark.parametrize(
    ("key", "text", "expected"),
    [
        ("1b", "[7.5 -3; -3 4.5]", "divides by N, and"),
        ("1b", "1/3 [[30, -12], [-12, 18]]", "passed"),
        ("2a", "3, 23", "wrong order"),
        ("2a", "23, 4", "add up to tr C"),
        ("2b", "(-2, -1)/√5", "passed"),
        ("2b", "(0.894, 0.447)", "passed"),
        ("2b", "(0.9, 0.4)", "Not close enough"),
        ("2b", "(2000, 1001)", "Multiply back"),
        ("2b", "(0, 0)", "spans no line"),
        ("2b", "(1, -2)", "other eigenvalue"),
        ("2d", "-12/sqrt(5)", "passed"),
        ("2d", "5.37", "passed"),
        ("2d", "±12/√5", "passed"),
        ("7b", "±1/4", "could not be read"),
        ("2d", "5.4", "three significant digits"),
        ("2d", "5,37", "comma marks decimals"),
        ("2d", "12", "unit length"),
        ("6b", "(2 - i, 5)", "passed"),
        ("6b", "(i, 2i - 1)", "passed"),
        ("6b", "(1, 2 - i)", "conjugate"),
        ("7a", "19, 11", "These are the variances"),
        ("7b", "4", "faster than light"),
        ("7c", "3/4", "γ is missing"),
        ("8a", "3, 0, 0", "signs on the diagonal"),
        ("8b", "(0, 1, 1)", "passed"),
        ("8b", "(-2.1, 2, 1)", "passed"),
        ("8b", "(0, 1, 5)", "not negative"),
        ("8b", "(0, √3 + 2, 1) + (-2√3 - 2, 0, 0)", "not negative"),
        ("8b", "(i, 0, 0)", "not negative"),
        ("8b", "(0, 0, 0)", "not negative"),
        ("9c", "(3, -1)", "eigenvector of GS"),
        ("4a", "[[10, -4], [-5, 11]]", "This is GS"),
        ("10c", "-t - 1/2", "passed"),
        ("10c", "2 + t", "exchanged"),
    ],
)
def test_an_answer_is_judged_as_mathematics(key, text, expected):
    assert expected in feedback(key, text)


@pytest.mark.parametrize("text", ["?", "((((", "9^(9^(9^9))", "1" * 5000, "__import__('os')", "\x1b[2J", ""])
def test_an_unreadable_answer_costs_that_answer_alone(text):
    outcomes = mark(answered("2b", text))[1]
    assert [found.status for found in outcomes] == ["passed", "failed", *["passed"] * 8]
    lines = outcomes[1].feedback.splitlines()
    assert [line.endswith(": Right.") for line in lines] == [True, False, True, True]
    assert len(lines[1]) < 250
    assert lines[1].isprintable()


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\x1a",
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "  \n\n\t"),
        lambda text: "Name: Zoë\n```\n" + text + "```\n",
        lambda text: text.replace(" = ", "\xa0=\xa0"),
        lambda text: text.replace(" = ", " =\n    ").replace("], [", "],\n\n ["),
        lambda text: re.sub(r"(?m)^(\d+)(\w) .*?=", lambda key: f"{key[1]}({key[2].upper()}):", text),
        lambda text: re.sub(r"(?m)^(\d.*)$", r"\1  # I think", text),
        lambda text: "\n".join(reversed(text.splitlines())),
        lambda text: BLANK + text + text,
    ],
)
def test_a_file_reads_the_same_however_it_was_typed(change):
    assert is_answer_file(change(SOLVED))
    assert statuses(change(SOLVED)) == ["passed"] * 10


def test_a_line_that_answers_nothing_is_named():
    outcomes = mark(SOLVED.replace("2a ", "11a eigenvalues = 1, 2\n2a ") + "Thanks!\n")[1]
    assert all(outcomes)
    assert "'11a eigenvalues = 1, 2', answers no part" in outcomes[0].feedback
    assert "'Thanks!', answers no part" in outcomes[-1].feedback


def test_words_under_a_blank_answer_are_reported():
    assert "'no idea'" in mark(answered("1a", "\nno idea", BLANK))[1][0].feedback


def test_two_different_answers_do_not_get_two_chances():
    assert "answered more than once" in mark(SOLVED + "1a = (0, 0)\n")[1][0].feedback


def test_a_sheet_of_some_topics_is_marked_on_those():
    outcomes = mark(solved(Sheet.of("x", ["boost", "complex"])))[1]
    assert [(found.name, found.status) for found in outcomes] == [
        ("sheet/complex", "passed"),
        ("sheet/boost", "passed"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format 1", "format 2", "has format 2, and this release reads 1"),
        ("edition: 1", "edition: 2", "of edition '2'"),
        ("Zoë", "Zo?", "does not fit the seed 'Zo\\? #007'"),
        ("boost, ", "", "does not fit"),
        ("boost, ", "bost, ", "no topic 'bost'"),
        ("seed:", "# seed:", "lacks its line 'seed:'"),
        ("edition:", "seed: other\nedition:", "different lines 'seed:'"),
        ("# 1.", " " * 10**7, "limit of 50,000"),
    ],
    ids=range(8),
)
def test_a_file_that_does_not_name_its_sheet_is_refused(old, new, cause):
    assert is_answer_file(SOLVED.replace(old, new))
    with pytest.raises(PCAError, match=cause):
        mark(SOLVED.replace(old, new))


def test_a_file_of_format_1_stays_readable():
    text = (
        "pcatheory answers, format 1\nseed: ada\nedition: 1\ntopics: covariance, boost\ncode: 84fc533c\n"
        "1a mean = (5, 7)\n1b covariance = [[10, -4], [-4, 6]]\n"
        "2a eigenvalues = 19, -11\n2b velocity = 1/4\n2c time = 3/sqrt(15)\n"
    )
    assert statuses(text) == ["passed", "passed"]
