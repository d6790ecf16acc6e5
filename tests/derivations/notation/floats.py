"""The value of a term in floats, by the definition of each operation, with no code of the checker."""

from itertools import product

import numpy as np
from scipy.linalg import sqrtm

from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.shapes import OUTCOMES, Index, parts_of

PROBABILITIES = np.array([0.5, 0.3, 0.2])
_SCALAR_FUNCTIONS = {op.Exp: np.exp, op.Log: np.log, op.Sin: np.sin, op.Cos: np.cos}


class Floats:
    """`values` are by name. A family's has an axis for each subscript, and a random one's for the outcome."""

    def __init__(self, sizes, values):
        self.sizes, self.values = sizes | {OUTCOMES: len(PROBABILITIES)}, values

    def size(self, dimension):
        return sum(self.sizes.get(part, part) for part in parts_of(dimension))

    def choices(self, indices):
        """Every way to give these indices values, which count from 0."""
        ordered = sorted(indices, key=str)
        for values in product(*(range(self.size(index.size)) for index in ordered)):
            yield dict(zip(ordered, values, strict=True))

    def __call__(self, term, indices):
        value = np.atleast_2d(self._value(term, indices))
        assert value.shape == tuple(map(self.size, term.shape))
        return value

    def _at(self, subscript, indices):
        if isinstance(subscript, Index):
            return indices[subscript]
        place = self.sizes.get(subscript.base, 0) + subscript.offset - 1
        assert 0 <= place < self.size(subscript.size)
        return place

    def _value(self, term, indices):
        rows, columns = map(self.size, term.shape)
        match term:
            case op.Symbol(variable, subscripts):
                members = np.asarray(self.values[variable.name])
                return members[tuple(self._at(each, indices) for each in subscripts)].reshape(rows, columns)
            case op.AtMost(first, second):
                return float(self._at(first, indices) <= self._at(second, indices))
            case op.UnitVector(subscript):
                return np.eye(rows)[:, [self._at(subscript, indices)]]
            case op.BlockColumns(sizes, block):
                return np.eye(rows, columns, -sum(map(self.size, sizes[:block])))
            case op.Summation(index, body):
                values = [self(body, indices | {index: k}) for k in range(self.size(index.size))]
                return np.average(values, 0, PROBABILITIES) if index.size == OUTCOMES else sum(values)
            case op.Where(condition, body):
                is_met = self(condition, indices).item()
                assert is_met in (0, 1)
                return self(body, indices) if is_met else np.zeros((rows, columns))
            case op.Gradient(formula):
                return self(formula, indices)
        return self._of_arguments(term, [self(each, indices) for each in term.arguments], (rows, columns))

    def _of_arguments(self, term, parts, shape):
        match term:
            case op.Number(value):
                return float(value)
            case op.ImaginaryUnit():
                return 1j
            case op.Pi():
                return np.pi
            case op.Size(name):
                return float(self.sizes[name])
            case op.Zero():
                return np.zeros(shape)
            case op.Ones():
                return np.ones(shape)
            case op.Identity() | op.FirstColumns():
                return np.eye(*shape)
            case op.Written():
                return np.reshape(parts, shape)
            case op.Add():
                return sum(parts)
            case op.Scale():
                return parts[0] * parts[1]
            case op.Product():
                return parts[0] @ parts[1]
            case op.Transpose():
                return parts[0].T
            case op.Conjugate():
                return parts[0].conj()
            case op.Trace():
                return np.trace(parts[0])
            case op.Determinant():
                return np.linalg.det(parts[0])
            case op.Inverse():
                return np.linalg.inv(parts[0])
            case op.Kink():
                return parts[0] * np.linalg.inv(parts[1])
            case op.Adjugate():
                return _adjugate(parts[0])
            case op.Root():
                return np.sqrt(parts[0]) if shape == (1, 1) else sqrtm(parts[0])
            case op.Power():
                return np.linalg.matrix_power(parts[0], int(parts[1].item().real))
        return _SCALAR_FUNCTIONS[type(term)](parts[0])


def _adjugate(matrix):
    def cofactor(row, column):
        return (-1) ** (row + column) * np.linalg.det(np.delete(np.delete(matrix, row, 0), column, 1))

    places = range(len(matrix))
    return np.array([[cofactor(row, column) for row in places] for column in places])


def drawn(variables, sizes, seed=0):
    """Values that meet the kinds of these variables."""
    floats, random = Floats(sizes, {}), np.random.default_rng(seed)
    ordered = sorted(variables, key=lambda variable: variable.place)
    for variable in ordered:
        if variable.decomposition:
            factors = [each for each in ordered if each.decomposition is variable.decomposition]
            floats.values[variable.name] = _factors(factors, floats)[factors.index(variable)]
            continue
        shape = [floats.size(size) for size in (*variable.ranges, *variable.shape)]
        value = random.uniform(-1, 1, shape)
        if variable.is_complex:
            value = value + 1j * random.uniform(-1, 1, shape)
        if variable.is_hermitian:
            value = value @ value.conj().swapaxes(-1, -2) + np.eye(shape[-1])
        if variable.kind in ("orthonormal", "orthogonal"):
            form = floats(variable.argument, {}) if variable.argument else np.eye(shape[-2])
            value = value @ np.linalg.inv(sqrtm(value.conj().T @ form @ value))
        floats.values[variable.name] = value
    return floats


def _factors(factors, floats):
    source, form = factors[0].decomposition, factors[0].argument
    matrix = floats(source.matrix, {})
    if source.is_singular:
        left, values, right = np.linalg.svd(matrix, full_matrices=False)
        return left, np.diag(values), right.conj().T
    root = sqrtm(floats(form, {})) if form else np.eye(len(matrix))
    values, vectors = np.linalg.eigh(root @ matrix @ root)
    return np.linalg.solve(root, vectors[:, ::-1]), np.diag(values[::-1])
