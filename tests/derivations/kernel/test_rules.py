"""Each rule is true on exact instances, and is false without any one of its premises."""

from collections import Counter
from contextlib import suppress

import pytest

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.facts import facts_about
from pcatheory.derivations.kernel.rules import RULES
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Product, number
from pcatheory.derivations.terms.shapes import OUTCOMES, Index, Place, ShapeError
from tests.derivations.kernel.arguments import CASES, constant
from tests.derivations.kernel.draws import Draw
from tests.derivations.kernel.matrices import UnclearError
from tests.derivations.kernel.model import NonexistentError

# Since ln 0 counts as 0, ln(0ᵏ) = k ln 0 happens to be true. On paper it needs a ≠ 0.
SPARE_PREMISES = {("logarithm_of_power", 1)}
ENOUGH = 20


def trials(name, arguments_of, seeds, is_careless=False):
    """For each seed that the rule takes: the draw, which premises fail, and whether the conclusion holds."""
    for seed in seeds:
        draw = Draw(seed, is_careless)
        with suppress(ShapeError, UnclearError, NonexistentError, ValueError):
            premises, conclusion = RULES[name](*arguments_of(draw))
            for each in (*premises, conclusion):
                assert each.difference.shape  # the kernel builds it, and so learns whether the shapes fit
            yield seed, draw, [draw.model.holds(each) for each in premises], draw.model.holds(conclusion)


def test_every_rule_has_its_cases():
    assert {name for name, _ in CASES} == set(RULES)


@pytest.mark.parametrize(("name", "arguments_of"), CASES, ids=[name for name, _ in CASES])
def test_a_rule_is_true_and_needs_each_premise(name, arguments_of):
    met, needed, kinds = 0, set(), set()
    for seed, draw, premises, conclusion in trials(name, arguments_of, range(3000)):
        if all(premises):
            assert conclusion, seed
            met += 1
            kinds |= {("complex", draw.is_complex), ("1×1", draw.model.size(draw.n) == 1)}
        elif premises.count(False) == 1 and not conclusion:
            needed.add(premises.index(False))
        wanted = {k for k in range(len(premises)) if (name, k) not in SPARE_PREMISES}
        if met >= ENOUGH and len(kinds) == 4 and needed == wanted:
            return
    pytest.fail(f"the premises held {met} times, in {kinds}, and only {needed} were shown to be needed")


@pytest.mark.parametrize(
    "seeds", [range(3), pytest.param(range(3, 120), marks=pytest.mark.slow)], ids=["few", "many"]
)
@pytest.mark.parametrize("is_careless", [False, True], ids=["fitting", "careless"])
def test_no_rule_is_false_for_arguments_of_any_shape(seeds, is_careless):
    """A scalar multiplies anything, so a rule may be given shapes that it was not written for."""
    for name, arguments_of in CASES:
        for seed, _, premises, conclusion in trials(
            name, arguments_of, (5000 + k for k in seeds), is_careless
        ):
            assert conclusion or not all(premises), (name, seed)


def test_every_fact_about_a_constant_is_true():
    seen = Counter()
    for seed in range(200):
        draw = Draw(seed)
        term = constant(draw)
        for each in facts_about(term):
            with suppress(NonexistentError):  # the kernel refuses a fact with a place that is out of range
                assert draw.model.holds(each), seed
                seen[type(term)] += 1
    assert len(seen) == 11
    assert min(seen.values()) >= 3


D = Draw(1)
ROW, COLUMN, A, J = D.new(1, "n"), D.new("n", 1), D.new("n"), Index("n", "j")


@pytest.mark.parametrize(
    ("rule", "arguments"),
    [
        (rules.factor, (ROW, A, COLUMN)),
        (rules.factor, (ROW, COLUMN, number(1))),
        (rules.two_sided, (ROW, COLUMN)),
        (rules.inverse, (ROW, COLUMN)),
        (rules.invertibility, (ROW, COLUMN)),
        (rules.determinant_of_product, (COLUMN, ROW)),
        (rules.power_of_product, (A, A, number(2))),
        (rules.exponential, (A, A)),
        (rules.positivity, (Product(A, A), A)),
        (rules.positivity, (op.Trace(A * A * A), A)),
        (rules.positivity, (op.Exp(op.ImaginaryUnit()),)),
        (rules.positivity, (number(-1),)),
        (rules.positivity, (op.Trace(A * (COLUMN * ROW)), A)),
        (rules.positivity, (op.Trace((COLUMN * ROW) * A), A)),
        *((rules.positivity, (function(number(2)),)) for function in (op.Log, op.Sin, op.Cos)),
        (rules.elimination, (D.new(3), op.BlockColumns((1, 1, 1), 0), number(0))),
        (rules.entries, (A,)),
        (rules.summands, (J, A)),
        (rules.summands, (Index(OUTCOMES, "ω"), A)),
        (rules.summands, (Place(2, None, 1), A)),
        (rules.vanishing, (A, A, A, Place("n", None, 1))),
        (rules.instance, (Relation(op.UnitVector(J), "=", COLUMN), {J: Index("m", "j")})),
        (rules.instance, (Relation(op.UnitVector(J), "=", COLUMN), {J: op.Ones("n")})),
        (rules.substitution, (A, (A,), (ROW,))),
    ],
    ids=lambda each: getattr(each, "__name__", ""),
)
def test_a_side_condition_refuses(rule, arguments):
    with pytest.raises((ShapeError, ValueError)):
        _ = rule(*arguments)[1].difference
