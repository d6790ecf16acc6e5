"""A counterexample in words, and in the notation itself."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import sympy
from flint import acb

from pcatheory._support.containers import Array
from pcatheory._support.text import subscript
from pcatheory.derivations.claims import Claim
from pcatheory.derivations.instances.arrays import identity, is_zero
from pcatheory.derivations.instances.balls import BITS, Ball, has_balls
from pcatheory.derivations.instances.draws.extremes import COLUMNS, MATRICES
from pcatheory.derivations.instances.instance import Binding, Instance
from pcatheory.derivations.instances.sizes import USUAL_SIZE, named
from pcatheory.derivations.terms.operations import Variable
from pcatheory.derivations.terms.shapes import OUTCOMES
from pcatheory.derivations.terms.trees import in_order
from pcatheory.exact.internal import Scalar, ball, expression, formula, working_precision

_FEWEST_DIGITS, _FEW_ENTRIES, _MOST_ENTRIES_OF_A_SIDE = 8, 3, 150


def counterexample(claim: Claim, instance: Instance, at: Binding) -> str:
    return "\n".join(_Text(instance).lines(claim, at))


def _shown(claim: Claim) -> list[Variable]:
    """Eigenvalues that were declared alone have eigenvectors too, which the text cannot name."""
    by_members = {declared.decomposition for declared in claim.variables if declared.member} - {None}
    return [each for each in in_order(claim.variables) if each.member or each.decomposition not in by_members]


class _Text:
    def __init__(self, instance: Instance) -> None:
        self.instance, self._digits = instance, _FEWEST_DIGITS
        self._roots: dict[Any, Any] = {}  # they get short names

    def lines(self, claim: Claim, at: Binding) -> Iterator[str]:
        instance, variables = self.instance, _shown(claim)
        left, right = instance(claim.relation.left, at), instance(claim.relation.right, at)
        self._tell_apart(left, right)
        if names := named(claim.dimensions):
            yield ", ".join(f"{name} = {instance.sizes[name]}" for name in names)
        random = [declared for declared in variables if OUTCOMES in declared.ranges]
        for declared in variables:
            if declared not in random:
                yield from self._variable(declared, instance.values[declared])
        probabilities = instance.probabilities if random else []
        for k, probability in enumerate(probabilities):
            values = (
                line for each in random for line in self._variable(each, instance.values[each][..., k, :, :])
            )
            yield f"outcome {k + 1}, with probability {probability}: {'; '.join(values)}"
        if at:
            places = (
                f"{'outcome' if i.size == OUTCOMES else f'{i} ='} {place + 1}" for i, place in at.items()
            )
            yield f"at {', '.join(places)}"
        yield from self._sides(left, right, claim.relation.sign)
        for root, name in self._roots.items():
            yield f"where {name} ≈ {root.evalf(8)} is a root of {formula(root.expr)}"

    def _tell_apart(self, left: Array, right: Array) -> None:
        """Takes enough digits for two sides that are balls to look different."""
        if has_balls(left) or has_balls(right):
            sides = [[_as_ball(entry) for entry in side.flat] for side in (left, right)]
            while self._digits < BITS // 4 and all(
                a.decimal(self._digits - 2) == b.decimal(self._digits - 2)
                for a, b in zip(*sides, strict=True)
            ):
                self._digits += 2

    def _sides(self, left: Array, right: Array, sign: str) -> Iterator[str]:
        sides = {"left": left, "right": right}
        is_long = left.size > _MOST_ENTRIES_OF_A_SIDE and not all(map(self._shortly, sides.values()))
        if is_long and sign == "=" and not has_balls(left - right):
            row, column = np.argwhere((left - right).astype(bool))[0]
            for name, side in sides.items():
                yield f"{name} side, at ({row + 1}, {column + 1}): {self._entry(side[row, column])}"
            return
        for name, side in sides.items():
            yield f"{name} side: {'≈ ' if has_balls(side) else ''}{self._matrix(side)}"

    def _variable(self, declared: Variable, value: Array) -> Iterator[str]:
        """Columns or diagonal entries that were declared one by one are shown so."""
        name = declared.member or declared.name
        if declared.member and value.ndim == 2:
            value = value.diagonal()[:, None, None] if declared.kind == "diagonal" else value.T[:, :, None]
        *ranges, rows, columns = value.shape
        if len(ranges) == 1 and ranges[0] > USUAL_SIZE and not has_balls(value):
            first, last = f"{name}_1", f"{name}_{ranges[0]}"
            if is_zero(value - value[0]):
                yield f"{first} = ... = {last} = {self._matrix(value[0])}"
                return
            if columns == 1:
                table = value[:, :, 0]
                yield f"[{first}, ..., {last}] = {self._matrix(table if rows == 1 else table.T)}"
                return
        if len(ranges) == 2 and max(ranges) > USUAL_SIZE and rows == columns == 1:
            yield f"the matrix of the {name}_ij = {self._matrix(value[:, :, 0, 0])}"
            return
        for at in np.ndindex(*ranges):
            places = ",".join(str(place + 1) for place in at)
            label = f"{name}_{{{places}}}" if len(at) > 1 else f"{name}_{places}" if at else name
            yield f"{label} {'≈' if has_balls(value[at]) else '='} {self._matrix(value[at])}"

    def _matrix(self, matrix: Array) -> str:
        """A scalar, a column as a list, or a list of rows."""
        if short := self._shortly(matrix):
            return short
        rows = [", ".join(map(self._entry, row)) for row in matrix]
        if matrix.size == 1:
            return rows[0]
        return f"[{', '.join(rows if matrix.shape[1] == 1 else (f'[{row}]' for row in rows))}]"

    def _shortly(self, matrix: Array) -> str | None:
        """A large one, by its structure."""
        rows, columns = matrix.shape
        if max(rows, columns) <= USUAL_SIZE or has_balls(matrix):
            return None
        places = np.argwhere(matrix.astype(bool))
        if not len(places):
            return "0"
        corner, ones = matrix[-1, 0], f"ones({rows}, {columns})"
        if is_zero(matrix - corner):
            return self._times(corner, ones)
        if rows == columns and is_zero(matrix - corner - identity(rows) * (extra := matrix[0, 0] - corner)):
            text = self._times(extra, f"eye({rows})")
            return f"{text} + {self._times(corner, ones)}".replace("+ -", "- ") if corner else text
        if len(places) <= _FEW_ENTRIES:
            entries = (f"{self._entry(matrix[i, j])} at ({i + 1}, {j + 1})" for i, j in places)
            return f"the {rows}×{columns} matrix with {', '.join(entries)}, and 0 elsewhere"
        for case in COLUMNS if 1 in matrix.shape else MATRICES:
            model = case.build(columns, rows).T if rows == 1 else case.build(rows, columns)
            if case.name and (entry := model[*places[0]]):
                scale = matrix[*places[0]] / entry
                if is_zero(matrix - model * scale):
                    name = f"the {rows}×{columns} {case.name}"
                    return name if scale == 1 else f"{self._entry(scale)} times {name}"
        return None

    def _times(self, scalar: Scalar, text: str) -> str:
        if (factor := self._entry(scalar)) in ("1", "-1"):
            return f"{factor[:-1]}{text}"
        return f"{factor} {text}" if factor.lstrip("-").isdigit() else f"({factor}) {text}"

    def _entry(self, entry: Scalar) -> str:
        if isinstance(entry, Ball):
            return entry.decimal(self._digits)
        found = expression(entry)
        for root in sorted(found.atoms(sympy.CRootOf), key=str):
            self._roots.setdefault(root, sympy.Symbol(f"root{subscript(len(self._roots) + 1)}"))
        return formula(found.xreplace(self._roots).expand())


def _as_ball(entry: Scalar) -> Ball:
    with working_precision(BITS):
        return Ball(acb(ball(entry)))
