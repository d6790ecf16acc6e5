"""Random variables, values and terms, which favor the cases in which a careless rule fails."""

from fractions import Fraction
from itertools import count
from random import Random

from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import number
from pcatheory.derivations.terms.shapes import OUTCOMES, SCALAR, Index, Place, Stacked, stacked
from tests.derivations.kernel.matrices import eye, scalar, table, zero
from tests.derivations.kernel.model import Model

HERMITIAN = ("symmetric", "covariance", "inner_product")
SQUARE_KINDS = ("matrix", "matrix", "diagonal", "invertible", *HERMITIAN)


def any_matrix(random, rows, columns, is_complex):
    def full(height, width, entries=(-2, -1, 0, 1, 1, 2, 3)):
        real, imag = (table(height, width, lambda *_: random.choice(entries)) for _ in "ab")
        return real + imag.scaled(scalar(0, 1)) if is_complex and random.random() < 0.8 else real

    ways = [
        lambda: zero(rows, columns),
        lambda: eye(rows, columns).scaled(full(1, 1, (1, 1, -1, 2))),
        lambda: table(rows, columns, lambda i, j: j == i + 1),
        lambda: table(rows, columns, lambda i, j: i == j and random.choice((0, 1, 1, 2, -1))),
        lambda: full(rows, 1) * full(1, columns),
        lambda: full(rows, columns, (0, 0, 1)),
        lambda: full(rows, columns),
    ]
    return random.choices(ways, (1, 1, 1, 2, 2, 2, 6))[0]()


def value_of_kind(random, kind, rows, columns, is_complex):
    """`orthonormal` and `orthogonal` have no form here."""
    if kind in ("orthogonal", "orthonormal"):
        found, last = eye(rows), random.randint(1, rows)
        for _ in range(random.randint(0, 2)):
            normal = any_matrix(random, rows, 1, is_complex)
            if inverse := (normal.H * normal).inverse():
                found = found - (found * normal * normal.H).scaled(inverse + inverse)
        phase = scalar(0, 1) if is_complex and random.random() < 0.5 else scalar(1)
        return found.scaled(phase) * table(
            rows, columns, lambda i, j: j <= rows and (i + last) % rows == j - 1
        )
    a = any_matrix(random, rows, columns, is_complex)
    match kind:
        case "symmetric":
            return a + a.H
        case "covariance":
            return a * a.H
        case "inner_product":
            return a * a.H if a.inverse() else a * a.H + eye(rows)
        case "invertible":
            return a if a.inverse() else value_of_kind(random, kind, rows, columns, is_complex)
        case "diagonal":
            units = [table(rows, rows, lambda i, j, k=k: i == j == k + 1) for k in range(rows)]
            return sum((unit * a * unit for unit in units), zero(rows, rows))
    return a


def fill(model, random, variable):
    shape = model.shape(variable)
    members = model.tuples(variable.ranges)
    model.assign(
        variable, {at: value_of_kind(random, variable.kind, *shape, variable.is_complex) for at in members}
    )


class Draw:
    """Builds terms, and gives their variables values in `model`.

    The sizes m and n are names or numbers, and the named k is at most n. If it `is_careless`, a new variable
    often has another shape than was asked for.
    """

    def __init__(self, seed, is_careless=False):
        self.random, self.is_careless = Random(seed), is_careless
        self.is_complex, self._names, self._variables = seed % 3 == 0, count(), []
        m, n = (self.pick(1, 2, 2, 3) for _ in "mn")
        self.model = Model({"m": m, "n": n, "k": self.random.randint(1, n), OUTCOMES: self.pick(1, 2, 2)})
        self.m, self.n = self.pick("m", m), self.pick("n", "n", n)

    def pick(self, *choices):
        return self.random.choice(choices)

    def new(self, rows=1, columns=None, kind="matrix", subscripts=()):
        """A new variable, which is square if it has one size."""
        shape = rows, columns or rows
        if self.is_careless and self.random.random() < 0.4:
            shape = self.pick(1, self.m, self.n), self.pick(1, self.m, self.n)
        kind = kind if shape[0] == shape[1] else "matrix"
        place, is_complex = next(self._names), self.is_complex and self.random.random() < 0.8
        variable = op.Variable(
            f"x{place}", kind, shape, is_complex, place, None, tuple(i.size for i in subscripts)
        )
        fill(self.model, self.random, variable)
        self._variables.append(variable)
        return op.Symbol(variable, tuple(subscripts))

    def square(self, size=1):
        return self.new(size, kind=self.pick(*SQUARE_KINDS))

    def mostly(self, term):
        """Or else anything of its shape."""
        return term if self.random.random() < 0.75 else self.new(*term.shape)

    def semidefinite(self, size=1):
        """Mostly."""
        return self.new(
            size, kind=self.pick("covariance", "covariance", "inner_product", "symmetric", "matrix")
        )

    def integer(self):
        k, n = op.Size("k"), op.Size("n")
        return self.pick(
            number(self.pick(-2, -1, 0, 1, 2)), k, -k, k - number(2), n - k - k, n - n + number(2)
        )

    def index(self, size):
        """Few names are used, so that sums capture and shadow them. The kernel names its own #0, #1, …."""
        return Index(size, self.pick("i", "i", "j", "j", "i′", "#0"))

    def place(self, size):
        """One that exists."""
        bases = [None, *(name for name in "mnk" if not isinstance(size, Stacked))]
        base, value = self.pick(*bases), self.random.randint(1, self.model.size(size))
        return Place(size, base, value - self.model.sizes.get(base, 0))

    def subscript(self, size):
        return self.index(size) if size == OUTCOMES or self.random.random() < 0.7 else self.place(size)

    def condition(self):
        size = self.pick(self.m, self.n)
        i, j = self.subscript(size), self.subscript(size)
        found = self.pick(op.AtMost(i, j), op.UnitVector(i).transpose() * op.UnitVector(j))
        return self.pick(found, number(1) - found)

    def symbol(self, rows, columns):
        """Mostly of a variable that is in use, so that terms have something to cancel."""
        if (old := [v for v in self._variables if v.shape == (rows, columns)]) and self.random.random() < 0.7:
            variable = self.pick(*old)
            return op.Symbol(variable, tuple(map(self.subscript, variable.ranges)))
        ranges = self.pick((), (), (self.n,), (self.n,), (OUTCOMES,), (self.n, self.n), (self.m, OUTCOMES))
        return self.new(rows, columns, self.pick(*SQUARE_KINDS), list(map(self.subscript, ranges)))

    def leaf(self, rows, columns):
        found = [op.Zero(rows, columns)] if self.random.random() < 0.2 else []
        if rows == columns:
            found.append(op.Identity(rows))
        if columns == 1:
            found += [op.Ones(rows), *(op.UnitVector(self.subscript(rows)) for _ in range(4))]
        if (rows, columns) == SCALAR:
            found += [op.ImaginaryUnit(), op.Pi(), op.Size("n"), number(Fraction(-2, 3)), self.condition()]
        if (rows, columns) == (self.n, "k"):
            found.append(op.FirstColumns(Place(rows, "k", 0)))
        for block, size in enumerate((self.m, self.n)):
            if (rows, columns) == (stacked(self.m, self.n), size):
                found.append(op.BlockColumns((self.m, self.n), block))
        return self.pick(*found) if found and self.random.random() < 0.5 else self.symbol(rows, columns)

    def term(self, rows, columns, depth):
        if depth <= 0:
            return self.leaf(rows, columns) if self.pick(0, 1) else op.Transpose(self.leaf(columns, rows))

        def part(height=rows, width=columns):
            return self.term(height, width, depth - self.pick(1, 1, 2))

        def summed():
            body = part()
            free = sorted(body.indices, key=repr)
            return op.Summation(self.pick(*free, *free, self.index(self.pick(middle, OUTCOMES))), body)

        middle = self.pick(1, self.n, self.n, self.m, "k", stacked(self.m, self.n))
        ways = [summed, lambda: op.Product(part(rows, middle), part(middle, columns))] * 5
        ways += [lambda: op.Add((part(), part())), lambda: op.Scale(part(1, 1), part())] * 2
        ways += [
            lambda: op.Transpose(part(columns, rows)),
            lambda: op.Conjugate(part()),
            lambda: op.Where(self.condition(), part()),
            lambda: op.Gradient(part(), number(0), self.new()),
        ]
        if isinstance(rows, int) and isinstance(columns, int) and rows * columns <= 4:
            ways.append(lambda: op.Written(tuple(self.leaf(1, 1) for _ in range(rows * columns)), columns))
        if rows == columns:
            ways += [lambda: self.pick(op.Inverse, op.Adjugate, op.Root)(part())] * 2
            ways += [lambda: op.Power(part(), self.integer()), lambda: op.Kink(part(1, 1), part())]
        if (rows, columns) == SCALAR:
            ways += [lambda: self.pick(op.Trace, op.Trace, op.Determinant)(part(middle, middle))] * 4
            ways += [lambda: self.pick(op.Exp, op.Log, op.Sin, op.Cos)(part())] * 2
        return self.pick(*ways)()

    def small_term(self, rows, columns, depth):
        """One with few enough free indices to try all their values."""
        found = self.term(rows, columns, depth)
        return found if len(found.indices) <= 3 else self.small_term(rows, columns, depth)
