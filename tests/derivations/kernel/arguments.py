"""For each rule, a way to draw arguments for which its premises often hold, and each of them often fails."""

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.kernel.facts import facts_about
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Inverse, Product, number
from pcatheory.derivations.terms.shapes import OUTCOMES, SCALAR, Index, Place, stacked
from pcatheory.derivations.terms.trees import subterms


def with_zeros(d):
    zeros = [d.mostly(a - a) for a in (d.symbol(d.n, d.n), d.symbol(1, 1))]
    body = d.small_term(d.m, d.n, 0) * d.pick(zeros[0], Inverse(zeros[0] + d.square(d.n))) + zeros[1] * d.new(
        d.m, d.n
    )
    return op.Summation(d.index(d.n), body), *zeros


def with_equals(d):
    expression = d.small_term(d.n, d.m, 2)
    old = d.pick(*subterms(expression))
    return expression, (old,), (d.mostly(old.transpose().transpose()),)


def with_indices(d):
    i, j, k = Index(d.n, "i"), Index(d.n, "j"), d.index(d.n)
    a = d.new(1, subscripts=(i, j))
    inner = op.Summation(j, a * d.small_term(1, 1, 0))
    same = op.Summation(k, op.UnitVector(k).transpose() * op.Summation(j, op.UnitVector(j) * inner.body))
    return Relation(inner, d.pick("=", ">="), d.mostly(same)), {i: d.subscript(d.n), j: d.subscript(d.n)}


def one_sided_inverses(d):
    a = d.new(d.n, kind="invertible") if d.pick(0, 1) else d.new(d.n, d.pick(d.n, d.m))
    return a, d.mostly(Product(a.adjoint(), Inverse(Product(a, a.adjoint()))))


def three_factors(d):
    x = d.square(d.pick(1, d.n))
    if x.shape == SCALAR and d.pick(0, 1):
        return d.new(d.n, d.m), x, d.new(d.m, d.n)
    return d.square(d.pick(1, d.n)), x, d.square(d.pick(1, d.n))


def around_zero(d):
    x = d.new(d.n, d.m)
    return d.square(d.pick(1, d.n)), d.pick(x, x - x), d.square(d.pick(1, d.m))


def evident(d):
    i = d.index(d.pick(d.n, OUTCOMES))
    s, t = (
        d.semidefinite(d.n),
        d.new(d.n, kind=d.pick("covariance", "covariance", "symmetric"), subscripts=(i,)),
    )

    def matrix(depth):
        if not depth:
            return d.pick(
                s, s, s, t, t, t, op.Identity(d.n), op.Zero(d.n, d.n), op.Root(d.square(d.n)), d.mostly(s)
            )
        a = matrix(depth - 1)
        wrapped = [kind(a) for kind in (op.Transpose, op.Conjugate, Inverse, op.Adjugate)]
        others = [op.Power(a, d.integer()), op.Summation(i, a), op.Where(d.condition(), a), a * matrix(0)]
        return d.pick(*wrapped, *others, *(factor() * a + matrix(0) for _ in range(10)))

    def factor():
        a, b, c = matrix(0), matrix(0), d.new()
        traces = [op.Trace(each) for each in (a, Product(a, b), Product(Product(a, b), matrix(0)))]
        constants = [number(d.pick(-1, 0, 2)), op.Size("n"), op.AtMost(d.index(d.n), d.place(d.n))]
        return d.pick(*traces, *constants, op.Determinant(a), d.pick(op.Exp, op.Exp, op.Log, op.Cos)(c))

    return matrix(d.pick(1, 1, 2)), s, t


def equal_matrices(d):
    b = d.semidefinite(d.n)
    return d.mostly(b + b - b), b


def traces(d):
    indices = d.pick((), (), (d.index(d.n),), (d.index(OUTCOMES),))
    return d.semidefinite(d.n), d.new(d.n, d.m, subscripts=indices), d.semidefinite(d.m), *indices


def definite_sum(d):
    m, s = d.new(d.n, d.m), d.semidefinite(d.m)
    if d.pick(0, 0, 1):  # each of these would make the sum 0
        return m, d.pick(s, -s), m * s * m.adjoint() * number(d.pick(1, -1))
    return m, s, d.semidefinite(d.n)


def with_its_root(d):
    r = d.semidefinite(d.n)
    return d.mostly(r * r), r


def two_roots(d):
    a = d.new(d.n, kind=d.pick("symmetric", "symmetric", "matrix"))
    b = d.pick(d.semidefinite(d.n), op.Root(a * a + d.semidefinite(d.n)), op.Identity(d.n) * number(4))
    return d.pick(b, b, b, -b), a


def intertwined(d, exponent=None):
    """A X = X B where X picks the block that they share, but A or B has another block."""
    shared, other = d.semidefinite(d.n), d.semidefinite(d.m)
    x, rest = (op.BlockColumns((d.n, d.m), block) for block in (0, 1))
    whole = x * shared * x.transpose() + rest * other * rest.transpose()
    a, x, b = d.pick((whole, x, shared), (shared, x.transpose(), whole))
    return a, d.mostly(x), b, exponent


def blocks(d):
    j, k = (op.BlockColumns((d.n, d.m), block) for block in d.pick((0, 1), (1, 0)))
    x, m = d.new(j.shape[1], k.shape[1]), d.new(j.shape[0])
    upper = j * j.transpose() * m
    return d.mostly(m + (upper * j * x - upper * k) * k.transpose()), j, x


def with_its_size(d):
    d.model.sizes["p"] = size = d.pick(1, 2, 3, 4)
    return d.new(d.pick("p", size, stacked(d.m, d.n))), d.pick(size, size, size + 1, size - 1)


def nearly_diagonal(d):
    a = d.new(d.n, kind="diagonal")
    return (d.pick(a, a * a.adjoint(), a * a.adjoint() + op.Identity(d.n), d.semidefinite(d.n)),)


def constant(d):
    size = d.pick(d.n, d.n, stacked(d.m, d.n))
    i, j = (d.pick(d.index, d.place, d.place)(size) for _ in "ij")
    sizes = d.pick((d.n, d.m), (d.m, 1, d.n), (d.n,))
    functions = [op.Exp(d.new()), op.Power(d.pick(op.Identity(size), d.new(size)), d.integer())]
    functions += [kind(op.Zero(1, 1)) for kind in (op.Exp, op.Cos, op.Sin, op.Log)] + [op.Cos(d.new())]
    columns = [op.FirstColumns(Place(d.n, "k", 0)), op.BlockColumns(sizes, d.random.randrange(len(sizes)))]
    numbers = [op.ImaginaryUnit(), op.Size("n"), op.Pi(), *[op.AtMost(i, j)] * 8]
    return d.pick(*functions, *columns, *numbers, op.Ones(size), op.UnitVector(i))


def fact(d):
    while not (found := facts_about(term := constant(d))):
        pass
    return term, d.random.randrange(len(found))


def two_scalars(d):
    return d.new(), d.new()


CASES = [
    ("combination", with_zeros),
    ("substitution", with_equals),
    ("instance", with_indices),
    ("inverse", one_sided_inverses),
    ("invertibility", one_sided_inverses),
    ("two_sided", one_sided_inverses),
    ("factor", three_factors),
    ("cancellation", around_zero),
    ("congruence", lambda d: (d.new(d.m, d.n), d.semidefinite(d.n))),
    ("square", lambda d: (d.small_term(d.m, d.n, 1),)),
    ("positivity", evident),
    ("rewriting", equal_matrices),
    ("hermitian", lambda d: (d.semidefinite(d.n),)),
    ("vanishing", traces),
    ("definite", definite_sum),
    ("trace_bound", lambda d: (d.semidefinite(d.n),)),
    ("root", lambda d: (d.semidefinite(d.n),)),
    ("unique_root", with_its_root),
    ("squares", two_roots),
    ("similarity", intertwined),
    ("similarity", lambda d: intertwined(d, d.integer())),
    ("power_of_sum", lambda d: (d.square(d.n), d.integer(), d.integer(), True)),
    ("power_of_sum", lambda d: (d.new(d.n), d.integer(), d.integer(), False)),
    ("power_of_product", lambda d: (d.new(), d.square(d.n), d.integer())),
    ("determinant_of_product", lambda d: (d.square(d.n), d.square(d.n))),
    ("determinant_of_scalar", lambda d: (d.new(), d.pick(d.n, stacked(d.m, d.n)))),
    ("elimination", blocks),
    ("adjugate", lambda d: (d.square(d.n),)),
    ("cayley_hamilton", with_its_size),
    ("exponential", two_scalars),
    ("tangent_line", lambda d: (d.new(),)),
    ("logarithm", lambda d: (d.semidefinite(),)),
    ("logarithm_of_exponential", lambda d: (d.new(),)),
    ("logarithm_of_product", lambda d: (d.semidefinite(), d.semidefinite())),
    ("logarithm_of_power", lambda d: (d.semidefinite(), d.integer())),
    ("logarithm_of_determinant", nearly_diagonal),
    ("cosine", two_scalars),
    ("sine", two_scalars),
    ("entries", lambda d: (d.small_term(d.model.size(d.m), d.model.size(d.n), 1),)),
    ("summands", lambda d: (d.index(d.n), d.small_term(d.n, 1, 2))),
    ("definition", fact),
]
