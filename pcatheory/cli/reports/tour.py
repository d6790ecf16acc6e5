"""The stops of `tour`. Every number in them is computed as it runs."""

import textwrap
from typing import Any, NamedTuple

import mpmath
import numpy as np

import pcatheory
from pcatheory import datasets, numeric
from pcatheory._support.arguments import FormLike
from pcatheory._support.errors import NoEigenbasisError
from pcatheory._support.text import table_text
from pcatheory.core.tensors import Form

WIDTH = 96
INDENT = "   "


class Stop(NamedTuple):
    title: str
    text: str
    rows: list[list[str]]

    def body(self) -> str:
        lines = textwrap.fill(self.text, WIDTH - len(INDENT))
        if self.rows:
            lines += f"\n{table_text(self.rows)}"
        return textwrap.indent(lines, INDENT)


def stops() -> list[Stop]:
    return [_units(), _layers(), _storm(), _wind(), _quotient(), _light()]


def _units() -> Stop:
    penguins = datasets.penguins()
    forms: dict[str, FormLike] = {
        "mass in grams": "euclidean",
        "mass in kilograms": Form.diagonal([1, 1, 1, 1e-6]),
        "standardized": "standardized",
    }
    frames = [numeric.pca(penguins, form) for form in forms.values()]
    rows = [["loadings of axis 1", *forms]]
    rows += [
        [name, *(f"{frame.loadings[k, 0]:.3f}" for frame in frames)]
        for k, name in enumerate(penguins.columns)
    ]
    rows += [["share of the variance", *(f"{frame.shares[0]:.2%}" for frame in frames)]]
    text = f"{len(penguins.values)} penguins. A change of unit is a change of form, and so of answer."
    return Stop("The same penguins under three forms", text, rows)


def _layers() -> Stop:
    penguins = datasets.penguins()
    frame = pcatheory.exact.pca(penguins, "standardized")
    floats = numeric.pca(penguins, "standardized")
    pairs = [*zip(frame.evalf(35).eigenvalues, floats.eigenvalues, strict=True)]
    rows = [["", "exact, to 25 digits", "numeric", "relative error"]]
    for name, (true, found) in zip(("λ₁", "λ₂", "λ₃", "λ₄"), pairs, strict=True):
        rows.append(
            [
                name,
                mpmath.nstr(true, 25, strip_zeros=False),
                str(found),
                f"{float(abs(true - found) / true):.0e}",
            ]
        )
    verdict = "holds" if frame.verify() else "FAILS"
    text = f"Standardized penguins again. An exact check of the axes against the definition {verdict}."
    return Stop("One algorithm, exact and numeric", text, rows)


def _storm() -> Stop:
    track = datasets.katrina()
    frame = numeric.pca(track, Form.minkowski(2, c=299_792_458))
    east, north = frame.velocity
    text = (
        f"{len(track.values)} positions of the hurricane, in meters and seconds, with G = diag(1, 1, "
        "−c²). Just one frame leaves space uncorrelated with time, and it moves with the storm: "
        f"{east:.2f} m/s east and {north:.2f} m/s north."
    )
    return Stop(
        "Spacetime: Katrina's rest frame",
        text,
        [["kind", *frame.kinds], _row("eigenvalue", frame.eigenvalues, ".4g")],
    )


def _wind() -> Stop:
    wind = datasets.wind()
    frame = numeric.pca(wind)
    axis = frame.axes[:, 0]
    text = (
        f"{len(wind.values)} hours of wind, as east + i·north. The first axis holds {frame.shares[0]:.0%} "
        "of the variance. Its phases say how the shared wind is turned, counterclockwise, from one "
        "airport to the next."
    )
    rows = [
        ["airport", *wind.columns],
        _row("strength", abs(axis), ".2f"),
        _row("degrees", np.angle(axis, deg=True), "+.1f"),
    ]
    return Stop("Complex data: wind at New York's airports", text, rows)


def _quotient() -> Stop:
    values = datasets.penguins().values[:, 2:]
    form = Form.diagonal([1, 0])
    frame = pcatheory.exact.pca(values, form)
    slope = frame.axes[1, 0]
    fitted = np.polyfit(values[:, 0], values[:, 1], 1)[0]
    text = (
        "On (flipper length, mass), G = diag(1, 0) is blind to mass. Its PCA is that of the "
        f"{pcatheory.exact.quotient(form).form.dimension}-dimensional quotient by its kernel, with the axis "
        f"lifted to (1, {slope}): {float(slope):.4f} g a millimeter. Least squares of mass on flipper "
        f"length gives {fitted:.4f}."
    )
    return Stop("A degenerate form: the lifted axis is a regression line", text, [])


def _light() -> Stop:
    try:
        outcome = repr(pcatheory.exact.pca([[1, 1], [-1, -1]], "minkowski"))
    except NoEigenbasisError as error:
        outcome = f"{type(error).__name__}: {error}"
    return Stop("Light-like data have no answer", f"Two events on one ray of light, ±(1, 1). {outcome}", [])


def _row(heading: str, numbers: Any, style: str) -> list[str]:
    return [heading, *(format(number, style) for number in numbers)]
