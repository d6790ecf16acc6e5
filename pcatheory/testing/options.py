"""What an audit is asked to do, and what it must know of the implementation before it starts."""

import inspect
import numbers
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeAlias, get_args

import numpy as np

from pcatheory._support.errors import PCAError
from pcatheory.testing.checks.calls import last_step, unfitted
from pcatheory.testing.checks.trials import describe_error

Shape = tuple[int, int]

FormFamily: TypeAlias = Literal["definite", "indefinite", "any"]
FloatName: TypeAlias = Literal["float64", "float32", "complex128", "complex64"]
FloatType: TypeAlias = FloatName | type[float] | type[complex] | type[np.inexact[Any]] | np.dtype[Any]

FORMS: tuple[str, ...] = get_args(FormFamily)
DTYPES: tuple[str, ...] = get_args(FloatName)
SHAPES = (
    (2, 1),
    (5, 1),
    (2, 2),
    (3, 2),
    (4, 2),
    (3, 3),
    (5, 3),
    (8, 3),
    (2, 4),
    (3, 5),
    (4, 6),
    (8, 4),
    (11, 5),
    (16, 6),
    (37, 2),
    (301, 3),
)
MOST_ROWS, MOST_COLUMNS, MOST_COMPLEX_COLUMNS = 2000, 20, 10


class Estimator(Protocol):
    """An estimator or a pipeline in scikit-learn's style."""

    @property
    def fit(self) -> Callable[..., object]: ...


@dataclass(frozen=True)
class Options:
    """The arguments of `audit`, checked."""

    forms: str | None = None
    ddof: int = 1
    accuracy: bool = False
    rtol: float | None = None
    dtype: Any = np.float64
    shapes: Any = None
    seed: int = 0
    standardize: bool | str = False

    def __post_init__(self) -> None:
        for name, is_valid, wanted in [
            ("forms", self.forms is None or _is_among(self.forms, FORMS), f"None or one of {FORMS}"),
            ("ddof", is_whole(self.ddof) and self.ddof in (0, 1), "0 or 1"),
            ("accuracy", isinstance(self.accuracy, bool | np.bool_), "True or False"),
            ("rtol", self.rtol is None or is_tolerance(self.rtol, 1), "a number from 0 to below 1"),
            ("dtype", _dtype_name(self.dtype) in DTYPES, f"one of {', '.join(DTYPES)}"),
            ("seed", is_whole(self.seed), "a whole number, 0 or more"),
            (
                "standardize",
                _is_among(self.standardize, (False, True, "population")),
                'a bool or "population"',
            ),
        ]:
            if not is_valid:
                raise PCAError(f"{name} must be {wanted}, not {getattr(self, name)!r}.")
        if self.forms and self.standardize:
            raise PCAError("standardizing is itself a choice of form, so ask for only one of the two.")
        object.__setattr__(self, "dtype", np.dtype(self.dtype))
        if self.shapes is not None:
            object.__setattr__(self, "shapes", self._read_shapes())

    def _read_shapes(self) -> tuple[Shape, ...]:
        try:
            shapes = tuple((count, size) for count, size in self.shapes)
        except (TypeError, ValueError):
            shapes = ()
        if not shapes or not all(is_whole(count) and is_whole(size) for count, size in shapes):
            raise PCAError(f"shapes must list pairs (rows, columns), as in [(10, 3)], not {self.shapes!r}.")
        most = MOST_COMPLEX_COLUMNS if self.is_complex else MOST_COLUMNS
        for count, size in shapes:
            if not (2 <= count <= MOST_ROWS and self.fewest_columns <= size <= most):
                raise PCAError(
                    f"the shape ({count}, {size}) is out of range. This audit takes 2 to {MOST_ROWS} rows "
                    f"and {self.fewest_columns} to {most} columns, since each answer is computed exactly."
                )
        return tuple((int(count), int(size)) for count, size in shapes)

    @property
    def fewest_columns(self) -> int:
        return 2 if self.forms == "indefinite" else 1

    @property
    def is_complex(self) -> bool:
        return bool(np.dtype(self.dtype).kind == "c")

    @property
    def epsilon(self) -> float:
        return float(np.finfo(self.dtype).eps)

    @property
    def is_single(self) -> bool:
        return self.epsilon > 1e-10


def is_whole(value: Any) -> bool:
    return isinstance(value, numbers.Integral) and not isinstance(value, bool) and int(value) >= 0


def is_tolerance(value: Any, bound: float) -> bool:
    return isinstance(value, numbers.Real) and 0 <= float(value) < bound


def default_rtol(epsilon: float) -> float:
    return 1e-4 if epsilon > 1e-10 else 1e-9


def _is_among(value: Any, choices: tuple[Any, ...]) -> bool:
    return isinstance(value, str | bool | np.bool_) and value in choices


def _dtype_name(dtype: Any) -> str:
    try:
        return str(np.dtype(dtype).name)
    except (TypeError, ValueError):
        return ""


@dataclass(frozen=True)
class Subject:
    """The implementation as the audit sees it. `settings` are applied to each copy of an estimator."""

    shapes: tuple[Shape, ...]
    is_estimator: bool = False
    components: int | None = None
    settings: dict[str, Any] = field(default_factory=dict, hash=False)


def inspect_subject(implementation: Any, options: Options) -> Subject:
    shapes = options.shapes or tuple(shape for shape in SHAPES if shape[1] >= options.fewest_columns)
    if not hasattr(implementation, "fit"):
        _require_function(implementation, options)
        return Subject(shapes)
    if options.forms:
        raise PCAError("an estimator's `fit` takes no form. Audit a function f(rows, form) that calls it.")
    settings = {"n_components": 2} if _needs_components(implementation) else {}
    try:
        count: Any = getattr(last_step(unfitted(implementation, settings)), "n_components", None)
    except (Exception, SystemExit) as error:
        raise PCAError(
            f"the estimator could not be built or copied: {describe_error(error)}. Give an unfitted instance."
        ) from error
    if not is_whole(count):
        return Subject(shapes, True)
    # Some solvers need strictly fewer components than rows and columns.
    components = int(min(count, max(1, max(map(min, shapes)) - 1)))
    if options.shapes:
        shapes = tuple(shape for shape in shapes if min(shape) > components) or shapes
    else:
        shapes = tuple(dict.fromkeys((max(N, components + 1), max(n, components + 1)) for N, n in shapes))
    return Subject(
        shapes, True, components, {"n_components": components} if settings or components < count else {}
    )


def _needs_components(implementation: Any) -> bool:
    if not isinstance(implementation, type):
        return False
    parameter = inspect.signature(implementation).parameters.get("n_components")
    return parameter is not None and parameter.default is parameter.empty


def _require_function(implementation: Any, options: Options) -> None:
    if not callable(implementation):
        raise PCAError(
            "the implementation must be a function, or an estimator with `fit`, "
            f"not of type {type(implementation).__name__}."
        )
    arguments = ("rows", "form") if options.forms else ("rows",)
    try:
        inspect.signature(implementation, follow_wrapped=False).bind(*arguments)
    except ValueError:  # a compiled function does not say what it takes
        return
    except TypeError as error:
        advice = "Leave out `forms`" if options.forms else "If it takes a form, say which with `forms`"
        raise PCAError(
            f"the implementation cannot be called as f({', '.join(arguments)}): {error}. "
            f"{advice}, or audit a function that fills in its other arguments."
        ) from None
