"""Dimensions, shapes, and the subscripts that range over a dimension. A scalar is a 1×1 matrix."""

from dataclasses import dataclass


class ShapeError(Exception):
    """A term was asked for whose parts do not fit."""


def require(condition: object) -> None:
    if not condition:
        raise ShapeError


@dataclass(frozen=True)
class Stacked:
    """The dimension m + n of a block matrix. Make one with `stacked`."""

    parts: tuple[int | str, ...]

    def __str__(self) -> str:
        return f"({' + '.join(map(str, self.parts))})"


Dimension = int | str | Stacked
Shape = tuple[Dimension, Dimension]
SCALAR: Shape = (1, 1)

# A random variable is a family with one member for each outcome. No user can type this name.
OUTCOMES = "the number of outcomes"


def parts_of(size: Dimension) -> tuple[int | str, ...]:
    return size.parts if isinstance(size, Stacked) else (size,)


def is_a_size(size: Dimension) -> bool:
    return all(isinstance(part, str) or part >= 1 for part in parts_of(size))


def stacked(*sizes: Dimension) -> Dimension:
    parts = tuple(part for size in sizes for part in parts_of(size))
    if all(isinstance(part, int) for part in parts):
        return sum(map(int, parts))
    return Stacked(parts) if len(parts) > 1 else parts[0]


def shape_text(shape: Shape) -> str:
    return "a scalar" if shape == SCALAR else f"{shape[0]}×{shape[1]}"


@dataclass(frozen=True)
class Index:
    """It runs from 1 to `size`. A relation in which no sum binds it holds for each of its values."""

    size: Dimension
    name: str

    def __post_init__(self) -> None:
        require(is_a_size(self.size))

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Place:
    """The fixed subscript `base` + `offset`, such as 2 or k + 1. It exists if it lies from 1 to `size`."""

    size: Dimension
    base: str | None
    offset: int

    def __post_init__(self) -> None:
        require(is_a_size(self.size) and self.size != OUTCOMES)
        if self.base is None:
            require(self.offset >= 1 and not (isinstance(self.size, int) and self.offset > self.size))

    @property
    def always_exists(self) -> bool:
        if self.base is None:
            return self.offset == 1 or isinstance(self.size, int)
        return self.base == self.size and self.offset == 0

    def __str__(self) -> str:
        if self.base is None:
            return str(self.offset)
        return f"{self.base}{self.offset:+}" if self.offset else self.base


Subscript = Index | Place
OUTCOME = Index(OUTCOMES, "ω")
