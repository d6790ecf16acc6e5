"""The usual hypotheses under which a false step would hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from pcatheory.derivations.claims import Claim, Relation
from pcatheory.derivations.generalizing import quick_proof
from pcatheory.derivations.instances.evidence import Evidence
from pcatheory.derivations.limits import ADVICE_WORK
from pcatheory.derivations.rebuilding import rebuilt
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.shapes import OUTCOME, OUTCOMES, SCALAR, Index
from pcatheory.derivations.terms.trees import in_order

_MOST_VARIABLES, _MOST_NEEDS = 6, 3
# If no single one will do, all those of one group are assumed, and then as many as possible are dropped.
_TOGETHER = (
    ("invertible", "square", "a unit vector"),
    ("centered", "a unit vector"),
    ("symmetric", "a unit vector"),
    ("commuting", "symmetric"),
)


@dataclass(frozen=True)
class Need:
    """That its `subject` is so. It is a `relation`, or says that two `sizes` are one."""

    subject: str
    quality: str
    relation: Relation | None = None
    sizes: tuple[str, str] | None = None

    def __str__(self) -> str:
        return f"{self.subject} {'are' if self.quality == 'commuting' else 'is'} {self.quality}"

    @property
    def wish(self) -> str:
        return (
            f"{self.subject} commuted"
            if self.quality == "commuting"
            else f"{self.subject} were {self.quality}"
        )


def needs_of(refuted: Evidence) -> list[Need]:
    """The fewest under which it is proved, and of single ones the weakest. It is empty if none were found."""
    claim = refuted.claim
    usual = list(_usual(claim))
    violated = [each for each in usual if not each.relation or not refuted.meets(each.relation)]
    for need in violated:
        if is_proved(_under(claim, [need])):
            return [need]
    for qualities in _TOGETHER:
        needs = [each for each in usual if each.quality.removesuffix(" (Hermitian)") in qualities]
        if len(needs) < 2 or not set(needs) & set(violated) or not Evidence.survives(_under(claim, needs)):
            continue
        for need in reversed(list(needs)):
            fewer = [each for each in needs if each is not need]
            needs = fewer if fewer and Evidence.survives(_under(claim, fewer)) else needs
        if 1 < len(needs) <= _MOST_NEEDS and is_proved(_under(claim, needs)):
            return needs
    return []


def is_proved(claim: Claim) -> bool:
    """With little work, and with an instance to show that it is about something."""
    return Evidence.survives(claim) and quick_proof(claim, work=ADVICE_WORK) is not None


def _usual(claim: Claim) -> Iterator[Need]:
    """From the weakest to the strongest."""
    variables = sorted(in_order(claim.variables), key=lambda each: each not in claim.relation.variables)
    values = {_name(each): _value(each) for each in variables[:_MOST_VARIABLES] if not each.member}
    matrices = {name: each for name, each in values.items() if 1 not in each.shape}
    squares = {name: each for name, each in matrices.items() if each.shape[0] == each.shape[1]}
    for name, each in squares.items():
        yield Need(name, "invertible", Relation(op.Determinant(each), "!=", op.number(0)))
    for name, each in matrices.items():
        rows, columns = each.shape
        if name not in squares and isinstance(rows, str) and isinstance(columns, str):
            yield Need(name, "square", sizes=(columns, rows))
    for (first, a), (second, b) in combinations(squares.items(), 2):
        if a.shape == b.shape:
            yield Need(f"{first} and {second}", "commuting", Relation(a * b, "=", b * a))
    for name, each in values.items():
        yield from _centered(name, each)
    for name, each in values.items():
        if (
            each.shape[1] == 1 != each.shape[0]
            and not each.variable.is_isometry
            and OUTCOME not in each.indices
        ):
            yield Need(name, "a unit vector", Relation(each.squared_norm(), "=", op.number(1)))
    for name, each in squares.items():
        yield Need(
            name,
            "symmetric (Hermitian)" if each.is_complex else "symmetric",
            Relation(each.adjoint(), "=", each),
        )


def _centered(name: str, value: op.Symbol) -> Iterator[Need]:
    rows, columns = value.shape
    means: dict[str, op.Term] = {}
    if value.subscripts and isinstance(index := value.subscripts[-1], Index):
        means["centered"] = op.Summation(index, value)
    elif value.shape != SCALAR and value.variable.kind == "matrix":
        means["centered"] = op.Ones(rows).transpose() * value
        means |= {"centered along its rows": value * op.Ones(columns)} if 1 not in value.shape else {}
    for quality, mean in means.items():
        yield Need(name, quality, Relation(mean, "=", op.Zero(*mean.shape)))


def _name(variable: op.Variable) -> str:
    letters = "ijl"[: sum(size != OUTCOMES for size in variable.ranges)]
    return f"{variable.name}_{letters}" if letters else variable.name


def _value(variable: op.Variable) -> op.Symbol:
    indices = (
        OUTCOME if size == OUTCOMES else Index(size, name)
        for size, name in zip(variable.ranges, "ijlo", strict=False)
    )
    return op.Symbol(variable, tuple(indices))


def _under(claim: Claim, needs: Sequence[Need]) -> Claim:
    claim = replace(
        claim, hypotheses=(*claim.hypotheses, *(each.relation for each in needs if each.relation))
    )
    sizes: dict[str, str] = {}
    for old, new in (each.sizes for each in needs if each.sizes):
        old, new = sizes.get(old, old), sizes.get(new, new)
        sizes = {size: new if image == old else image for size, image in sizes.items()} | {old: new}
    return _resized(claim, sizes) if sizes else claim


def _resized(claim: Claim, sizes: dict[str, str]) -> Claim:
    """With other names for some dimensions. A hypothesis such as k < n is then left out."""

    def renamed(value: Any) -> Any:
        return tuple(map(renamed, value)) if isinstance(value, tuple) else sizes.get(value, value)

    def build(kind: Any, fields: dict[str, Any]) -> Any:
        kept = () if kind is op.Size else ("name", "member")
        return kind(**{name: value if name in kept else renamed(value) for name, value in fields.items()})

    kept = (
        each
        for each in claim.hypotheses
        if each.variables or sizes.keys().isdisjoint(each.difference.dimensions)
    )
    relation, *hypotheses = rebuilt((claim.relation, *kept), build, {})
    return replace(claim, relation=relation, hypotheses=tuple(hypotheses), definitions=())
