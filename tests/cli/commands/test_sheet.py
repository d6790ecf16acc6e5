import json
import re
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest
from click.testing import CliRunner

from pcatheory.cli import main
from pcatheory.course.sheets import mark
from pcatheory.course.sheets.edition import TOPICS

ODD = r"../<b>x</b> $a$ \input{y} [l](m) *z* %_&#^~ -- ?` " + '"Łø李ą'
ONE = ("--topics", "boost")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words, **options):
    return CliRunner().invoke(main, ["sheet", *words], catch_exceptions=False, **options)


def files():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_json_has_answers_only_with_solutions():
    plain, solved = (
        json.loads(run("--seed", "ada", "--json", *more).stdout) for more in ([], ["--solutions"])
    )
    assert [problem["topic"] for problem in plain["problems"]] == [*TOPICS]
    assert solved["problems"][0]["parts"][1]["answer"] == "[[10, -4], [-4, 6]]"
    for problem in solved["problems"]:
        assert problem.pop("solution")
        assert all(part.pop("answer") for part in problem["parts"])
    assert plain == solved


def test_help_lists_the_topics():
    assert all(topic in re.sub(r"\s", "", run("--help").stdout) for topic in TOPICS)


def test_solutions_are_worked_and_only_on_request():
    plain, solved = (run("--seed", "ada", *ONE, *more).stdout for more in ([], ["--solutions"]))
    assert r"21 & 8\\8 & 13" in plain
    for step in (r"\lambda^{2} - 8 \lambda - 209", r"(b) $\frac{1}{4}$"):
        assert step in solved
        assert step not in plain


def test_the_answers_say_what_else_is_right():
    answers = run("--seed", "ada", "--topics", "euclidean,signature", "--solutions").stdout.splitlines()
    assert "(a) $( 23 , 3 )$" in answers
    assert "(b) $( 2 , 1 )$, or any nonzero multiple" in answers
    assert r"(d) $\frac{12 \sqrt{5}}{5}$, or its negative" in answers
    assert "(b) $( -2 , 2 , 1 )$, for example" in answers


def test_a_class_gets_sheets_answer_files_and_solutions_apart():
    Path("class.csv").write_bytes('Student ID;\r\n007;\r\n\r\n"Byron, Zoë"\r\nnul\r\n'.encode("utf-16"))
    result = run("--roster", "class.csv", *ONE, "--solutions", "--format", "html", "--out", "week/6")
    assert "3 seeds, from '007' to 'nul'" in result.stderr
    written = {re.sub("-[0-9a-f]{8}", "-HASH", name): data for name, data in files().items()}
    names = ("007", "Byron-Zoe-HASH", "nul-HASH")
    patterns = ("week/6/{}.html", "week/6/{}.txt", "week/6/solutions/{}.html")
    assert {*written} == {"class.csv", *(pattern.format(name) for pattern in patterns for name in names)}
    assert [mark(written[f"week/6/{name}.txt"].decode())[0] for name in names] == ["007", "Byron, Zoë", "nul"]
    assert b"Answers." in written["week/6/solutions/007.html"]
    assert b"Answers." not in written["week/6/007.html"]


def test_a_class_prints_as_one_document_or_as_lines_of_json():
    words = ("--roster", "-", *ONE)
    assert run(*words, "--format", "latex", input="a\nb\n").stdout.count(r"\clearpage") == 2
    lines = run(*words, "--json", input="a\nb\n").stdout.splitlines()
    assert [json.loads(line)["seed"] for line in lines] == ["a", "b"]


def test_a_students_writing_is_kept():
    run("--seed", "ada", *ONE, "--out", ".")
    for path in map(Path, ["ada.txt", "ada.md"]):
        path.write_text(path.read_text("utf-8") + "1b = 1/4\n", "utf-16")
    before = files()
    result = run("--seed", "ada", *ONE, "--out", ".", "--solutions")
    assert (result.exit_code, "Kept 2 files" in result.stderr) == (0, True)
    assert files().items() > before.items()


@pytest.mark.parametrize("name", ["b.txt", "b.md"])
def test_another_file_in_the_way_stops_all_writing(name):
    Path(name).write_text("mine", "utf-8")
    result = run("--seed", "a", "--seed", "b", "--out", ".")
    assert (result.exit_code, files()) == (2, {name: b"mine"})
    assert "Nothing was written" in result.stderr


@pytest.mark.parametrize(
    ("words", "roster", "cause"),
    [
        ([], "", "with --seed ID or --roster FILE"),
        (["--seed", " "], "", "1 to 200 characters"),
        (["--seed", "x" * 201], "", "has 201"),
        (["--seed", "\x1b[2J"], "", "control character"),
        (["--seed", "a", "--topics", "boots"], "", "no topic 'boots'"),
        (["--seed", "a", "--topics", ""], "", "The topics are covariance"),
        (["--seed", "a", "--json", "--out", "d"], "", "do not apply"),
        (["--roster", "absent"], "", "cannot be read"),
        (["--roster", "-"], "a\nb\na ", "'a' is given twice"),
        (["--roster", "-"], "a\nA", "only in capitals"),
        (["--roster", "-"], "id,name\n1,Ada", "line 1 of the roster, 'id,name', has several columns"),
        (["--roster", "-"], '"1","Ada"', "several columns"),
        (["--roster", "-"], "\n".join(map(str, range(1001))), "There are 1,001"),
    ],
    ids=range(13),
)
def test_bad_input_is_refused_with_its_cause(words, roster, cause):
    result = run(*words, input=roster)
    assert (result.exit_code, result.stdout, files()) == (2, "", {})
    assert cause in result.stderr


def test_a_seed_stays_text_in_file_names_and_the_answer_file():
    run("--seed", ODD, *ONE, "--out", "d")
    assert all(re.fullmatch(r"d/[A-Za-z0-9][A-Za-z0-9-]+\.(md|txt)", name) for name in files())
    assert mark(next(Path("d").glob("*.txt")).read_text("utf-8"))[0] == ODD


def test_a_seed_stays_text_in_an_offline_page():
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), texts.append
    parser.feed(page := run("--seed", ODD, "--format", "html").stdout)
    assert any(ODD in text for text in texts)
    assert "math" in tags
    assert not {"b", "script", "img"} & {*tags}
    assert "http" not in page


def test_a_seed_stays_text_in_markdown_and_latex():
    markdown, latex = (
        re.search("Seed: .*", run("--seed", ODD, *ONE, "--format", style).stdout)[0]
        for style in ("markdown", "latex")
    )
    assert not re.search(r"<b>|[$\\\[*`_]", markdown)
    assert r"\$a\$ \textbackslash{}input\{y\}" in latex
    assert r"\%\_\&\#\^{}\~{} -{}- ?{}` [U+0022]Łø[U+674E][U+0105]" in latex


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles():
    seeds = ("--seed", ODD, "--seed", "".join(map(chr, range(0xC0, 0x180))))
    Path("all.tex").write_text(run(*seeds, "--solutions", "--format", "latex").stdout, "utf-8")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all"], capture_output=True
    )
    assert done.returncode == 0, done.stdout[-500:]
