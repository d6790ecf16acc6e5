import base64
import csv
import json
import os
import shlex
import subprocess
import sys
import tracemalloc
from fractions import Fraction
from html import unescape
from pathlib import Path

import numpy as np
import pytest

from pcatheory import Form, datasets, explanation, numeric, read_table
from pcatheory.cli.commands.fit import PICTURES
from pcatheory.display import figures
from tests.cli.folder import FILES, cells, folder, run
from tests.support.layers import assert_close

pytestmark = pytest.mark.usefixtures("small_files")

ROWS = np.array([[1, 2, 1], [3, 5, 2], [4, 4, 0], [0, 1, 3]])
OTHER = np.array([[1, 2, 3], [-4, 0, 2]])


@pytest.fixture
def no_pictures(monkeypatch):
    monkeypatch.setattr(figures, "render", lambda *_: b"")


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("elnino", "standardized"),
        pytest.param("wind", "euclidean", marks=pytest.mark.slow),
        ("katrina", "minkowski"),
    ],
)
def test_tables_read_back_to_the_last_bit_with_their_labels(name, form):
    run(f"fit {name} --form {form} --keep 1 --scores s.csv --reconstruction r.csv")
    table = getattr(datasets, name)()
    frame, scores, rebuilt = numeric.pca(table, form).keep(1), read_table("s.csv"), read_table("r.csv")
    run(f"fit {name} --form {form} --keep 1 --scores s.npy")
    assert np.array_equal(scores.values, np.load("s.npy"))
    assert_close(scores.values, frame.scores(table))
    assert_close(rebuilt.values, frame.project(table))
    assert (scores.labels, rebuilt.labels, rebuilt.columns) == (table.labels, table.labels, table.columns)


def test_a_table_on_standard_output_stands_alone():
    assert run("fit - --scores -", input="1\n3\n").stdout == '"axis_1"\n-1.0\n1.0\n'


@pytest.mark.parametrize("flags", ["--exact", "--digits 25", "--exact --digits 25"])
def test_scores_keep_what_float64_would_lose(flags):
    text = "".join(f"{10**18 + k}.1\n" for k in (0, 1, 1))
    first = run(f"fit - --scores - {flags}", input=text).stdout.split()[1]
    assert abs(Fraction(first) + Fraction(2, 3)) < (1e-25 if "25" in flags else 1e-16)


def test_exact_tables_are_rounded_last():
    text = "0.1,0.2\n0,0\n-0.3,-0.6\n"
    assert run("fit - --exact --scores -", input=text).stdout.count(",0.0\n") == 3
    rebuilt = run("fit - --exact --keep 1 --reconstruction -", input=text).stdout
    assert rebuilt.split()[1:] == ["0.1,0.2", "0.0,0.0", "-0.3,-0.6"]


def test_complex_scores_survive_the_exact_layer():
    assert run("fit - --exact --scores -", input="1+2i\n-1-2i\n").stdout.split()[1:] == [
        "(1.0+2.0j)",
        "(-1.0-2.0j)",
    ]


def test_a_spreadsheet_runs_no_name_and_no_label():
    labels = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "-5", 'say "hi", é', "# one", "Note: two"]
    with open("odd.csv", "w", encoding="utf-8", newline="") as stream:
        rows = [[label, k * k, -k] for k, label in enumerate(labels)]
        csv.writer(stream, quoting=csv.QUOTE_ALL).writerows([["id", "=x", "-y"], *rows])
    run("fit odd.csv --reconstruction r.csv")
    header, *rows = cells("r.csv")
    assert header == ["", "'=x", "'-y"]
    assert [row[0] for row in rows] == [*(f"'{label}" for label in labels[:4]), *labels[4:]]
    assert_close(float(rows[-1][2]), -7)
    assert read_table("r.csv").labels[4:] == tuple(labels[4:])
    assert Path("r.csv").read_bytes().startswith(b"\xef\xbb\xbf")


@pytest.mark.parametrize(
    ("words", "frame", "columns"),
    [
        ("data.csv --apply other.csv", numeric.pca(ROWS), [0, 1, 2]),
        ("data.csv --apply bare.csv --form standardized", numeric.pca(ROWS, "standardized"), [0, 1, 2]),
        ("data.csv --apply other.csv --columns 3,2 --exact", numeric.pca(ROWS[:, [1, 0]]), [1, 0]),
        ("data.csv --apply short.csv --weights w", numeric.pca(ROWS[:, :2], weights=ROWS[:, 2]), [0, 1]),
        ("data.csv --apply - --form 1,1,0", numeric.pca(ROWS, Form.diagonal([1, 1, 0])), [0, 1, 2]),
    ],
)
def test_apply_uses_the_fitted_frame_and_matches_columns_by_name(words, frame, columns):
    run(f"fit {words} --scores out.csv", input=FILES["other.csv"])
    assert_close(read_table("out.csv").values, frame.scores(OTHER[:, columns]))


def test_a_covariance_is_applied_about_zero():
    result = run("fit s.csv --covariance --apply other.csv --keep 1 --reconstruction out.csv")
    assert_close(read_table("out.csv").values, OTHER[:, :2] @ [[4, 2], [2, 1]] / 5)
    assert read_table("out.csv").labels == ("p", "q")
    assert "measured from 0" in result.stderr


def test_the_readers_flags_reach_the_other_table_beside_bundled_data():
    text = "east_m,north_m,time_s\n1,2,3\n4,,6\n"
    assert len(run("fit katrina --apply - --drop-missing --scores -", input=text).stdout.split()) == 2


@pytest.mark.slow
def test_a_long_array_is_written_in_blocks():
    data = np.random.default_rng(0).normal(size=(400_000, 8)).astype(np.float32)
    np.save("long.npy", data)
    tracemalloc.start()
    run("fit long.npy --keep 2 --reconstruction r.npy")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < data.nbytes / 2
    assert_close(np.load("r.npy")[::997], numeric.pca(data).keep(2).project(data[::997]))


def test_labels_stay_with_their_rows_across_blocks(monkeypatch):
    run("fit data.csv --scores whole.csv")
    monkeypatch.setattr("pcatheory.cli.tables.BLOCK_ENTRIES", 6)
    run("fit data.csv --scores parts.csv")
    assert read_table("parts.csv").labels == ("a", "b", "c", "d")
    assert_close(read_table("parts.csv").values, read_table("whole.csv").values)


@pytest.mark.parametrize(
    ("name", "start"),
    [("p.png", b"\x89PNG"), ("p.SVG", b"<?xml"), pytest.param("p.pdf", b"%PDF", marks=pytest.mark.slow)],
)
def test_a_plot_has_the_format_of_its_name(name, start):
    run(f"fit data.csv --plot {name} --picture scree")
    assert Path(name).read_bytes().startswith(start)


def test_the_command_offers_the_pictures_that_there_are():
    assert tuple(figures.PICTURES) == PICTURES


def test_letters_that_the_font_lacks_get_one_warning():
    result = run("fit - --plot p.png --picture modes", input="長さ,重さ\n1,2\n3,5\n")
    assert result.stderr.count("Warning") == 1


@pytest.mark.slow
def test_a_plot_needs_no_display_and_no_tex_whatever_the_settings():
    Path("matplotlibrc").write_text("backend: TkAgg\ntext.usetex: True\n", encoding="utf-8")
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    words = [sys.executable, "-m", "pcatheory", "fit", "penguins", "--plot", "p.svg"]
    subprocess.run(words, env=environment, check=True, capture_output=True)
    assert ">Gentoo</text>" in Path("p.svg").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="the shell is POSIX's")
@pytest.mark.parametrize("pictures", ["no_pictures", pytest.param("small_files", marks=pytest.mark.slow)])
def test_the_reports_command_makes_the_same_report(request, pictures):
    request.getfixturevalue(pictures)
    name = "-it's $HOME & `more`.csv"
    Path(name).write_text("1,2\n3,5\n4,4\n", encoding="utf-8")
    run(f"fit --no-header --form -1,2 --keep 90% --report 'a b.html' -- {shlex.quote(name)}")
    first = Path("a b.html").read_text(encoding="utf-8")
    Path("a b.html").unlink()
    command = unescape(first.split('<pre id="command">')[1].split("</pre>")[0])
    words = subprocess.check_output(f"printf '%s\\n' {command}", shell=True, text=True).splitlines()
    assert words[0] == "pcatheory"
    run(shlex.join(words[1:]))
    assert Path("a b.html").read_text(encoding="utf-8") == first


@pytest.mark.usefixtures("no_pictures")
@pytest.mark.parametrize(
    ("words", "text", "said"),
    [
        ("penguins --form standardized", "", "The choice of form matters here"),
        ("elnino --keep 0", "", "on request, with --explain"),
        ("-", "1/3,0\n0,1\n2,2\n", "on request, with --explain"),
        ("- --exact", "1/3,0\n0,1\n2,2\n", "<math"),
        ("wind --digits 20 --columns 1", "", "With one column"),
        ("data.csv --exact --apply other.csv", "", "verified exactly"),
        ("data.csv --form 1,0,0 --weights w.txt --no-center", "", "were not centered"),
        ("- --covariance --keep 1", "1,0\n0,1\n", "cuts a tie"),
        ("-", "1,2\n1,3\n1,7\n", "A column is constant"),
    ],
)
def test_the_report_says_what_applies(words, text, said):
    run(f"fit {words} --report r.html", input=text)
    assert said in Path("r.html").read_text(encoding="utf-8")


@pytest.mark.usefixtures("no_pictures")
def test_an_indefinite_form_is_compared_by_its_scores():
    run("fit data.csv --form minkowski --c 3 --report r.html")
    scores = [numeric.pca(ROWS, form).scores(ROWS)[:, 0] for form in (Form.minkowski(2, c=3), "standardized")]
    said = f"{abs(np.corrcoef(scores)[0, 1]):.3f} with those on the first standardized axis"
    assert said in Path("r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("style", ["text", "markdown", pytest.param("latex", marks=pytest.mark.slow)])
def test_explain_prints_the_worked_solution_of_the_numbers_as_typed(style):
    Path("thirds.csv").write_text("x,y\n1/3,0\n0,1\n2,2\n", encoding="utf-8")
    worked = getattr(explanation.explain(read_table("thirds.csv", exact=True), ddof=0), style)().rstrip()
    printed = run(f"fit thirds.csv --ddof 0 --explain --format {style}").stdout
    assert printed.startswith(worked) if style == "text" else printed == worked + "\n"
    found = json.loads(run(f"fit thirds.csv --ddof 0 --explain --format {style} --json").stdout)
    assert (found["explanation"], found["exact"]["verified"]) == (worked, True)


def test_explain_shows_why_there_is_no_eigenbasis_and_exits_2():
    words = "fit ray.csv --form minkowski --explain --scores new.csv"
    worked = explanation.explain(read_table("ray.csv", exact=True), "minkowski").text().rstrip()
    assert run(words, code=2).stdout == worked + "\n"
    assert json.loads(run(f"{words} --json", code=2).stdout)["explanation"] == worked
    assert folder() == FILES


@pytest.mark.usefixtures("no_pictures")
def test_a_reports_heading_names_the_file_without_its_folder():
    for source, name in ((Path("data.csv").resolve().as_posix(), "data.csv"), ("-", "standard input")):
        run(f"fit {shlex.quote(source)} --report r.html", input=FILES["data.csv"])
        assert f"<h1>Principal components of {name}</h1>" in Path("r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("flags", ["", "--exact", "--digits 20"])
def test_a_column_that_outweighs_the_rest_gets_a_remark_unless_the_form_was_chosen(flags):
    assert "'body_mass_g' spreads over 20 times" in run(f"fit penguins {flags}").stderr
    assert "spreads" not in run(f"fit penguins --form euclidean {flags}").stderr
    assert "spreads" not in run(f"fit data.csv {flags}").stderr


def test_an_exact_variance_past_the_range_of_floats_is_still_printed():
    assert "e+399" in run("fit vast.csv --exact").stdout


@pytest.mark.parametrize("picture", ["scores", "biplot", "geometry"])
def test_group_puts_a_legend_of_its_codes_on_each_picture_of_the_rows(picture):
    rows = "name,x,y,batch\na,1,2,701\nb,3,5,702\nc,4,4,703\nd,0,1,701\n"
    run(f"fit - --group batch --plot p.svg --picture {picture}", input=rows)
    assert all(f">{code}</text>" in Path("p.svg").read_text(encoding="utf-8") for code in (701, 702, 703))


@pytest.mark.slow
def test_the_report_colors_its_pictures_and_names_the_group_of_an_odd_row():
    rows = np.random.default_rng(0).normal(size=(30, 3)) @ [[3, 3, 3], [1, -1, 0], [0, 0.1, 0]]
    rows[4] *= 20
    lines = [f"{x},{y},{z},{701 + k % 2}" for k, (x, y, z) in enumerate(rows)]
    run("fit - --group batch --report r.html", input="\n".join(["x,y,z,batch", *lines]))
    page = Path("r.html").read_text(encoding="utf-8")
    pictures = [base64.b64decode(part.partition('"')[0]).decode() for part in page.split("base64,")[1:]]
    assert [">702</text>" in picture for picture in pictures] == [False, True, False, True]
    assert "<tr><th>5</th><td>701</td>" in page
