import json
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from pcatheory import Covariance, Table, datasets, numeric
from pcatheory.cli import main
from pcatheory.testing.conventions.spectra import covariance_spectra, table_spectra
from pcatheory.testing.conventions.tools import TOOLS

X = np.array([[1, 20, 3.5], [4, 18, 1], [2, 31, 2.5], [8, 25, 7], [5, 40, 4.5], [9, 33, 2], [3, 12, 6]])
W = np.array([1, 2, 1, 3, 2, 1, 4])
S = np.cov(X.T)
SPECTRA = {
    "table": table_spectra(Table(X)),
    "weights": table_spectra(Table(X), W),
    "covariance": covariance_spectra(Covariance(S)),
}
CORRELATION = "variances, centered, standardized (the correlation matrix)"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, values in {"x.csv": X, "across.csv": X.T, "s.csv": S, "w": W}.items():
        np.savetxt(name, values, "%.17g", ",")


def run(figures, data="penguins", code=0):
    words = ["diagnose", *data.split(), "--eigenvalues", figures]
    result = CliRunner().invoke(main, words, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def matches(figures, data="penguins"):
    return json.loads(run(figures, f"{data} --json").stdout)["matches"]


def calls(found):
    return [tool["call"] for match in found for tool in match["tools"]]


# What R 4.2.2 printed, with FactoMineR 2.7, for X and W above or for the penguins.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "figures", "call"),
    [
        ("x.csv", "9.79270554 2.83021148 2.01717911", "prcomp(X)$sdev"),
        ("x.csv", "9.06628362 2.62026668 1.86754496", "princomp(X)$sdev"),
        ("x.csv", "1.628094473 0.474333121", "prcomp(X, center = FALSE, scale. = TRUE)$sdev"),
        ("x.csv", "2.89225499 2.56074154 1.75427017", "svd(scale(X))$d"),
        ("x.csv", "88.81317395 96.23156592 100.00000000", "PCA(X, scale.unit = FALSE)$eig[, 3]"),
        ("across.csv --samples-in-columns", "29.95251683", "prcomp(X, center = FALSE)$sdev"),
        ("x.csv --weights w", "1.43929372 1.15283756 0.40786872", "PCA(X, row.w = w)$eig[, 1]"),
        ("x.csv --weights 1,2,1,3,2,1,4", "115.14969703 7.76869147", "eigen(cov.wt(X, w)$cov)$values"),
        ("s.csv --covariance", "1.180758156 1.045418357", "princomp(covmat = S, cor = TRUE)$sdev"),
        ("penguins", "800.8817763 7.168968e+00 3.998594e+00 1.528608e+00", "princomp(X)$sdev"),
        ("penguins", "0.6884 0.8816 0.97288 1.00000", "summary(prcomp(X, scale. = TRUE))"),
    ],
)
def test_figures_from_r_name_their_call(data, figures, call):
    [match] = matches(figures, data)
    assert call in calls([match])


def test_shares_that_r_rounded_and_then_padded_name_only_prcomp():
    [match] = matches("0.999890 8.000e-05 2.000e-05 0.000e+00")
    assert match["rounded_twice"]
    assert calls([match]) == ["summary(prcomp(X))"]


def claims(*names):
    """Each listed expression of these programs, and the figures that the table says it gives."""
    return [
        (output.format(tool.call), SPECTRA[given].figures(tool.convention(quantity), 3), quantity)
        for given, tools in TOOLS.items()
        for tool in tools
        for quantity, output in tool.outputs.items()
        if tool.name in names
    ]


@pytest.mark.parametrize(
    ("name", "modules"),
    [
        ("numpy", ["numpy", "numpy.linalg"]),
        pytest.param(
            "scikit-learn", ["sklearn.decomposition", "sklearn.preprocessing"], marks=pytest.mark.slow
        ),
        ("statsmodels", ["statsmodels.multivariate.pca"]),
        ("prince", ["prince"]),
    ],
)
def test_python_libraries_print_what_the_table_says(name, modules):
    scope = {"X": pd.DataFrame(X) if name == "prince" else X, "w": W, "S": S}
    for module in map(pytest.importorskip, modules):
        scope |= {
            word: getattr(module, word) for word in dir(module) if any(word in c[0] for c in claims(name))
        }
    for expression, expected, _ in claims(name):
        found = np.asarray(eval(expression, scope))[:: -1 if "eigvalsh" in expression else 1]
        np.testing.assert_allclose(found, expected[: max(len(found), 2)], rtol=1e-9, err_msg=expression)


@pytest.mark.parametrize("form", ["euclidean", "standardized"])
@pytest.mark.slow
def test_scikit_learns_names_layout_and_signs_are_as_the_manual_says(form):
    rows = X / X.std(axis=0, ddof=1) if form == "standardized" else X
    theirs, ours = pytest.importorskip("sklearn.decomposition").PCA().fit(rows), numeric.pca(X, form)
    np.testing.assert_allclose(theirs.components_.T, ours.loadings)
    np.testing.assert_allclose(theirs.transform(rows), ours.scores(X))
    np.testing.assert_allclose(theirs.explained_variance_, ours.variances)
    np.testing.assert_allclose(theirs.explained_variance_ratio_, ours.shares)
    np.testing.assert_allclose(theirs.mean_, numeric.pca(rows).mean)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
@pytest.mark.parametrize("package", ["R", "FactoMineR", "ade4", "vegan", "psych"])
def test_r_prints_what_the_table_says(package):
    lines = [
        f"if (!require({'stats' if package == 'R' else package})) quit(status = 77)",
        'X <- as.matrix(read.csv("x.csv", header = FALSE)); w <- scan("w"); S <- cov(X)',
        "if (exists('dudi.pca')) formals(dudi.pca)$scannf <- FALSE",
        "say <- function(x, row) {",
        "  if (inherits(x, 'summary.prcomp')) x <- x$importance[row, ]",
        "  if (inherits(x, 'summary.princomp')) x <- c(0, identity, cumsum)[[row]](prop.table(x$sdev^2))",
        "  cat(format(as.numeric(x), digits = 12), '\\n')",
        "}",
        *(f"say({call}, {2 + quantity.startswith('cumulative')})" for call, _, quantity in claims(package)),
    ]
    Path("check.R").write_text("\n".join(lines), encoding="utf-8")
    result = subprocess.run(["Rscript", "check.R"], capture_output=True, text=True, check=False)
    if result.returncode == 77:
        pytest.skip(f"{package} is not installed")
    for line, (call, expected, _) in zip(result.stdout.splitlines(), claims(package), strict=True):
        tolerance = 5e-6 if "summary" in call else 0
        np.testing.assert_allclose(np.array(line.split(), float), expected, 1e-9, tolerance, err_msg=call)


def test_fit_prints_what_the_table_says():
    for call, expected, quantity in claims("pcatheory"):
        words = [*call.split(), "s.csv" if "--covariance" in call else "x.csv", "--json"]
        record = json.loads(CliRunner().invoke(main, words).stdout)
        np.testing.assert_allclose(record[f"{quantity}s"], expected, err_msg=call)


def test_the_manual_lists_every_call():
    page = (Path(__file__).parents[3] / "docs" / "conventions.md").read_text(encoding="utf-8")
    assert [tool.call for tools in TOOLS.values() for tool in tools if f"`{tool.call}`" not in page] == []


@pytest.mark.parametrize(
    ("figures", "order"),
    [
        ("2.7538,0.7725,0.3652,0.1085", "descending"),
        ("2.7538, 0.7725, ...", "descending"),
        ("[1] 2.7538 0.7725\n[3] 0.3652 0.1085", "descending"),
        ("array([2.7538, .7725], dtype=float32)", "descending"),
        ("[np.float64(2.7538), np.float64(0.7725)]", "descending"),
        ("c(2.7538;\t0.7725)", "descending"),
        ("2.7538E+00\u00a07.725e−1", "descending"),
        ("1.0e+02 *\n 0.027538\n 0.007725", "descending"),
        ("[0.1085 0.3652 0.7725 2.7538]", "ascending"),
        ("0.7725,2.7538", "ascending"),
        ("0.108492,0.365236", "smallest"),
        ("2.7538,0.1085,0.3652,0.7725", "unsorted"),
    ],
)
def test_figures_are_read_as_they_are_pasted(figures, order):
    assert [(match["description"], match["order"]) for match in matches(figures)] == [(CORRELATION, order)]


def test_a_list_without_quotes_is_read_whole():
    words = ["diagnose", "penguins", "--json", "--eigenvalues", "[1]", "2.7538", "0.7725"]
    result = CliRunner().invoke(main, words)
    assert json.loads(result.stdout)["figures"] == ["2.7538", "0.7725"]


def test_every_digit_counts_and_all_that_fit_are_listed():
    assert [len(matches(figures)) for figures in ("3,0.77", "2.75,0.77", "2.754,0.773")] == [3, 2, 1]
    assert "2 conventions reproduce" in run("2.75,0.77").stdout
    run("2.750,0.770", code=1)
    assert "cut off" in run("2.753,0.772,0.365", code=1).stdout


def test_a_percent_sign_means_a_share():
    assert {match["quantity"] for match in matches("68.8 %, 19.3 %")} == {"percent"}
    run("2.754%", code=1)


def test_all_the_digits_of_a_float_fit_and_so_does_noise_around_zero():
    rows = np.random.default_rng(0).normal(size=(3, 6))
    np.savetxt("wide.csv", rows, delimiter=",")
    values = np.linalg.eigvalsh(np.cov(rows.T))
    assert values.min() < 0
    assert calls(matches(str(values.tolist()), "wide.csv")).count("eigvalsh(cov(X.T))") == 1
    wind = np.linalg.eigvalsh(np.corrcoef(datasets.wind().values.T))
    assert [match["description"] for match in matches(str(wind.tolist()), "wind")] == [CORRELATION]


def test_figures_below_the_noise_prove_nothing():
    np.savetxt("far.csv", X + 1e9, delimiter=",")
    run("0.123,0.456", "far.csv", code=1)


def test_a_constant_column_is_left_unscaled():
    np.savetxt("constant.csv", np.column_stack([X, np.full(7, 0.1)]), delimiter=",")
    assert [match["description"] for match in matches("1.3942,1.0929,0.5129,0.0000", "constant.csv")] == [
        CORRELATION
    ]


def test_when_none_fits_it_shows_the_nearest():
    record = json.loads(run("2.7538,0.7735", "penguins --json", code=1).stdout)
    assert record["matches"] == []
    assert record["nearest"][0]["description"] == CORRELATION
    assert record["nearest"][0]["difference"] == pytest.approx(0.00127, abs=1e-5)
    assert "off by up to 0.13%" in run("2.7538,0.7735", code=1).stdout
    assert "more figures than the data's 4 columns" in run("5,4,3,2,1", code=1).stdout
    assert "float32" in run("2.7537557,0.7725169", code=1).stdout


def test_the_manual_shows_what_the_command_prints():
    page = (Path(__file__).parents[3] / "docs" / "conventions.md").read_text(encoding="utf-8")
    figures, shown = re.search(
        r"\$ pcatheory diagnose penguins --eigenvalues (\S+)\n(.*?)```", page, re.S
    ).groups()
    assert run(figures).stdout == shown


@pytest.mark.parametrize(
    ("figures", "data", "words"),
    [
        ("", "penguins", "no figures"),
        ("PC1 2.75", "penguins", "'PC1' is not a figure"),
        ("2,75 0,77", "penguins", "one figure or several"),
        ("643,292.6 51.5", "penguins", "one figure or several"),
        ("2,05", "penguins", "'05' is not a figure"),
        ("2.75,...,0.11", "penguins", "not a figure"),
        ("nan", "penguins", "not a figure"),
        ("2.75+0.j", "penguins", "real numbers"),
        ("1e999", "penguins", "past the range"),
        ("0 * 1", "penguins", "past the range"),
        ("1", "missing.csv", "no file"),
        ("1", "x.csv --covariance", "square"),
        ("1", "s.csv --covariance --columns 1", "need samples"),
        ("1", "x.csv --weights 1,2", "2 weights for 7 rows"),
        ("1", "w --samples-in-columns", "only one row"),
    ],
)
def test_bad_input_is_named(figures, data, words):
    result = run(figures, data, code=2)
    assert words in result.stderr
    assert not result.stdout
