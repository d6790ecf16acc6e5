"""The value of a term, straight from the meaning of each operation. Nothing here comes from the kernel."""

from dataclasses import dataclass, field
from functools import reduce
from itertools import product
from operator import add

from flint import fmpq

from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.shapes import OUTCOMES, Index, Stacked
from tests.derivations.kernel.matrices import (
    DIGITS,
    Matrix,
    UnclearError,
    eye,
    rounded,
    scalar,
    table,
    written,
    zero,
)

FUNCTIONS = {
    op.Transpose: lambda a: a.T,
    op.Conjugate: Matrix.conjugate,
    op.Trace: Matrix.trace,
    op.Add: lambda *terms: reduce(add, terms),
    op.Product: Matrix.__mul__,
    op.Scale: lambda c, a: a.scaled(c),
    op.Gradient: lambda formula, *_: formula,
    op.Inverse: Matrix.inverse,
    op.Adjugate: Matrix.adjugate,
    op.Determinant: Matrix.determinant,
    op.Root: Matrix.root,
    op.Power: lambda base, exponent: base.power(int(exponent.real[0, 0])),
    op.Log: Matrix.logarithm,
    op.Exp: lambda a: a.analytic("exp"),
    op.Sin: lambda a: a.analytic("sin"),
    op.Cos: lambda a: a.analytic("cos"),
}


class NonexistentError(Exception):
    """A term has no value on paper."""


@dataclass
class Model:
    """`values` has a matrix for each variable and each tuple of subscripts. An outcome k has the weight k.

    What does not exist is 0, as in the kernel. With `on_paper`, it raises NonexistentError.
    """

    sizes: dict
    values: dict = field(default_factory=dict)
    on_paper: bool = False
    _known: dict = field(default_factory=dict, repr=False, init=False)

    def size(self, size):
        return sum(map(self.size, size.parts)) if isinstance(size, Stacked) else self.sizes.get(size, size)

    def shape(self, term):
        return tuple(map(self.size, term.shape))

    def tuples(self, sizes):
        return product(*(range(1, self.size(size) + 1) for size in sizes))

    def assignments(self, indices):
        indices = sorted(indices, key=repr)
        return (dict(zip(indices, each, strict=True)) for each in self.tuples(i.size for i in indices))

    def assign(self, variable, members):
        self.values[variable.name, variable.place] = members
        self._known.clear()

    def place(self, subscript, at):
        if isinstance(subscript, Index):
            return at[subscript]
        found = self.sizes.get(subscript.base, 0) + subscript.offset
        if not 1 <= found <= self.size(subscript.size):
            raise NonexistentError
        return found

    def weight(self, index, value):
        count = self.size(index.size)
        return scalar(fmpq(2 * value, count * (count + 1)) if index.size == OUTCOMES else 1)

    def __call__(self, term, at=None):
        at = at or {}
        key = term, frozenset(at.items())
        if key not in self._known:
            self._known[key] = self._value(term, at)
        return self._known[key]

    def apply(self, operation, arguments):
        first = arguments[0]
        if self.on_paper and issubclass(operation, op.RealFunction) and not (first - first.H).is_zero():
            raise NonexistentError
        found = FUNCTIONS[operation](*arguments)
        if not found and self.on_paper:
            raise NonexistentError
        return found or zero(*first.shape)

    def _value(self, term, at):
        rows, columns = self.shape(term)
        match term:
            case op.Number(value):
                return scalar(fmpq(value.numerator, value.denominator))
            case op.ImaginaryUnit():
                return scalar(0, 1)
            case op.Pi():
                return rounded(+DIGITS.pi)
            case op.Size(name):
                return scalar(self.size(name))
            case op.AtMost(first, second):
                return scalar(int(self.place(first, at) <= self.place(second, at)))
            case op.Symbol(variable, subscripts):
                return self.values[variable.name, variable.place][
                    tuple(self.place(each, at) for each in subscripts)
                ]
            case op.Zero():
                return zero(rows, columns)
            case op.Identity():
                return eye(rows)
            case op.Ones():
                return table(rows, 1, lambda *_: 1)
            case op.UnitVector(subscript):
                return table(rows, 1, lambda i, _: i == self.place(subscript, at))
            case op.FirstColumns(last):
                return eye(rows, self.place(last, at))
            case op.BlockColumns(sizes, block):
                return table(rows, columns, lambda i, j: i == j + sum(map(self.size, sizes[:block])))
            case op.Written(entries, width):
                values = [self(each, at) for each in entries]
                return written([values[k : k + width] for k in range(0, len(values), width)])
            case op.Summation(index, body):
                values = range(1, self.size(index.size) + 1)
                return reduce(
                    add, (self(body, at | {index: k}).scaled(self.weight(index, k)) for k in values)
                )
            case op.Where(condition, body):
                weight = self(condition, at)
                return zero(rows, columns) if weight.is_zero() else self(body, at).scaled(weight)
            case op.Kink(weight, base):
                if self.on_paper and not self(base, at).inverse():
                    raise UnclearError
                return self.apply(op.Inverse, [self(base, at)]).scaled(self(weight, at))
        return self.apply(type(term), [self(each, at) for each in term.arguments])

    def holds(self, relation):
        """For every value of its free indices at which its condition is not 0."""
        parts = [relation.left, relation.right, *filter(None, [relation.condition])]
        for place in frozenset().union(*(part.places for part in parts)):
            self.place(place, {})
        results = [
            compare(self(relation.left, at) - self(relation.right, at), relation.sign)
            for at in self.assignments(frozenset().union(*(part.indices for part in parts)))
            if not (relation.condition and self(relation.condition, at).is_zero())
        ]
        return all(results)


def compare(gap, sign):
    if sign in ("=", "!="):
        return gap.is_zero() == (sign == "=")
    gap = gap.scaled(scalar(-1)) if "<" in sign else gap
    return gap.is_semidefinite() and ("=" in sign or bool(gap.inverse()))
