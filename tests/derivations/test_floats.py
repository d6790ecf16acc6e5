"""Verdicts and gradients, judged against floating point, which shares no code with the checker.

Two expressions are paired when they agree in some special case. So a step is either true or tempting.
"""

from collections import defaultdict
from itertools import islice
from random import Random

import numpy as np
import pytest
from flint import fmpq

from pcatheory.derivations.instances.instance import Instance
from pcatheory.derivations.instances.search import Search
from pcatheory.derivations.notation import read_claims
from pcatheory.derivations.proofs import prove
from pcatheory.exact.algebra.balls import ball

DECLARATIONS = """
let A, B: {0} matrix(n, n)
let X: {0} matrix(n, k)
let S: {0} covariance(n)
let G: {0} form(n)
let D, E: {0} diagonal(n)
let Q: {0} orthogonal(n)
let W: {0} orthonormal(n, k)
let a, u: eigenpair(S)
let b, v: eigenpair(S)
let x: {0} unit(n)
let c: {0} scalar
let p: positive
"""
SHAPES = dict.fromkeys([*"ABSGDEQ", "eye(n)"], "nn") | dict.fromkeys("XW", "nk")
SHAPES |= dict.fromkeys([*"uvx", "ones(n, 1)"], "n1") | dict.fromkeys([*"abcpn2"], "11")


def values(seed, n, k, is_complex):
    random = np.random.default_rng(seed)

    def normal(*shape):
        return random.normal(size=shape) + (1j * random.normal(size=shape) if is_complex else 0)

    factor, form, x, unitary = normal(n, n), normal(n, n), normal(n, 1), np.linalg.qr(normal(n, n))[0]
    spectrum, axes = np.linalg.eigh(covariance := factor @ factor.conj().T + np.eye(n) / 4)
    other = random.integers(n)
    found = {
        "A": normal(n, n),
        "B": normal(n, n),
        "X": normal(n, k),
        "S": covariance,
        "G": form + form.conj().T,
    }
    found |= {"D": np.diag(normal(n)), "E": np.diag(normal(n)), "Q": unitary * random.choice([1, -1], n)}
    found |= {"W": np.linalg.qr(normal(n, k))[0] * random.choice([1, -1]), "x": x / np.linalg.norm(x)}
    found |= {
        "a": spectrum[0],
        "u": axes[:, :1] * normal(1),
        "b": spectrum[other],
        "v": axes[:, [other]] * normal(1),
    }
    found |= {"c": normal(1), "p": random.uniform(0.3, 3), "n": n, "2": 2}
    return {
        name: np.atleast_2d(v)
        for name, v in (found | {"eye(n)": np.eye(n), "ones(n, 1)": np.ones((n, 1))}).items()
    }


def inverse(matrix):
    if np.linalg.svd(matrix)[1].min() < 1e-3:
        raise ZeroDivisionError
    return np.linalg.inv(matrix)


def expression(random, names, shape, depth):
    """Its text, and a function from the values of the names to its own."""
    leaves = [name for name in names if SHAPES[name] == shape]
    if depth <= 0 and leaves:
        name = random.choice(leaves)
        return name, lambda known: known[name]
    middle, square = random.choice("nnnk1"), random.choice(["nn", "nn", "kk", "11"])
    ways = [("({} {})", (shape[0] + middle, middle + shape[1]), np.matmul)] * 4
    ways += [
        ("({} {})", ("11", shape), np.multiply),
        ("({} + {})", (shape, shape), np.add),
        ("({} - {})", (shape, shape), np.subtract),
        ("({}^T)", (shape[::-1],), np.transpose),
        ("({}^H)", (shape[::-1],), lambda m: m.conj().T),
    ]
    if shape[0] == shape[1]:
        ways.append(("({}^-1)", (shape,), inverse))
    to_scalars = [
        ("tr({})", (square,), np.trace),
        ("det({})", (square,), np.linalg.det),
        ("norm({})", (middle + random.choice("n1"),), np.linalg.norm),
    ]
    if shape == "11":
        ways += to_scalars
    if depth <= 0:
        has = {SHAPES[name] for name in names}
        through = ("({} {})", (shape[0] + "n", "n" + shape[1]), np.matmul)
        ways = [("({}^H)", (shape[::-1],), lambda m: m.conj().T) if shape[::-1] in has else through]
    text, shapes, function = random.choice(ways)
    texts, parts = zip(
        *(expression(random, names, s, depth - random.randint(1, 2)) for s in shapes), strict=True
    )
    text = text.format(*texts).replace("2 2", "2*2")
    return text, lambda known: np.atleast_2d(function(*(part(known) for part in parts)))


def steps(seed):
    """Each with whether floating point finds it true. None means that a side seldom exists."""
    random, is_complex = Random(seed), seed % 3 == 0
    by_shape = {
        shape: [name for name in SHAPES if SHAPES[name] == shape] for shape in ("nn", "nk", "n1", "11")
    }
    names = [name for group in by_shape.values() for name in random.choices(group, k=random.randint(1, 2))]
    special = values(seed, *random.choice([(1, 1), (2, 2), (2, 1)]), is_complex)
    sizes = [(4, 2), (3, 3), (1, 1), (5, 3), (2, 1), (2, 2)] * 4
    others = [values([seed, index], n, k, is_complex) for index, (n, k) in enumerate(sizes)]
    buckets = defaultdict(dict)
    for _ in range(400):
        shape = random.choice(["nn", "11", "n1", "11"])
        text, value = expression(random, names, shape, random.randint(1, 3))
        if (found := attempt(value, special)) is not None:
            buckets[shape, (np.round(found, 7) + 0j + 0).tobytes()][text] = value
    for bucket in buckets.values():
        for (left, f), (right, g) in list(zip(bucket.items(), islice(bucket.items(), 1, 3), strict=False)):
            pairs = [(attempt(f, known), attempt(g, known)) for known in others]
            agree = [np.allclose(*pair, atol=1e-6) for pair in pairs if all(v is not None for v in pair)]
            text = DECLARATIONS.format("complex" if is_complex else "") + f"{left} = {right}"
            yield text, all(agree) if len(agree) > 16 or not all(agree) else None


def attempt(value, known):
    try:
        return value(known)
    except ZeroDivisionError:
        return None


@pytest.mark.parametrize(
    "seeds", [range(1, 2), pytest.param(range(2, 8), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_no_step_is_both_proved_and_refutable(seeds):
    outcomes = set()
    for text, is_true in (step for seed in seeds for step in islice(steps(seed), 25)):
        [claim] = read_claims(text)
        proved = bool(prove(claim, quick=True))
        refuted = not all(trial.holds for trial in islice(Search(claim).trials(), 0, 24 if is_true else 200))
        assert not (proved and refuted), text
        assert not (proved and is_true is False), text
        assert refuted or is_true is not False, text
        assert not (refuted and is_true), text
        outcomes.add((proved, refuted))
    assert outcomes >= {(True, False), (False, True)}


@pytest.mark.parametrize("seed", range(3))
def test_gradients_agree_with_finite_differences(seed):
    random, known = Random(seed), values(seed, 3, 2, is_complex=False)
    known = {name: np.round(value * 8) / 8 for name, value in known.items()}
    names = [*"ABXuc", "ones(n, 1)"]
    lines = [f"let {name}: matrix({', '.join(map(str, known[name].shape))})" for name in "ABXuc"]
    for _ in range(12):
        (text, f), unknown = expression(random, names, "11", 4), random.choice("AXuc")
        [claim] = read_claims("\n".join([*lines, f"grad({text.replace('(n, 1)', '(3, 1)')}, {unknown}) = 0"]))
        instance = Instance({})
        for declared in claim.variables:
            instance.set(declared, np.vectorize(lambda x: fmpq(int(8 * x), 8), "O")(known[declared.name]))
        if attempt(f, known) is None:
            continue
        found = np.vectorize(lambda x: float(ball(x)))(instance(claim.relation.left))
        for place in np.ndindex(found.shape):
            step = np.zeros(found.shape)
            step[place] = 1e-6
            above, below = (f(known | {unknown: known[unknown] + sign * step}).item() for sign in (1, -1))
            assert found[place] == pytest.approx((above - below) / 2e-6, rel=1e-4, abs=1e-4), text
