"""From a certificate to the lines that a reader needs.

A line that only does the kernel's bookkeeping is left out: one that says 0 = 0 or I ≥ 0, that restates
another, or that puts a value for an index. Whatever used it then cites the line that it came from.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.display.factors import summands
from pcatheory.derivations.display.multiples import gathered
from pcatheory.derivations.kernel.certificates import Inference, Theorem
from pcatheory.derivations.kernel.givens import goal_of
from pcatheory.derivations.kernel.monomials import Monomial
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.ring import Ring, ordered, rational
from pcatheory.derivations.proofs.functions.inverses import said_invertible
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term, Variable
from pcatheory.derivations.terms.trees import renamed, replaced, subterms


class Part(NamedTuple):
    """A summand that is 0, or else ≥ 0, by the lines that it `cites`. The factor that is 0 is its `zero`."""

    term: Term
    cites: tuple["Line", ...]
    zero: Term | None = None
    cancels: bool = False


@dataclass(eq=False)
class Line:
    """It follows by the rule of `source`, or by mere rearranging if that is None.

    If it has `parts`, they add up to its left side minus its right.
    """

    statement: Relation
    source: Inference | None
    cites: tuple["Line", ...] = ()
    parts: Sequence[Part] | None = None
    cases: frozenset["Line"] = field(init=False)  # the assumptions of the cases that it rests on

    def __post_init__(self) -> None:
        self.cites = _united([self.cites, *(part.cites for part in self.parts or ())])
        self.cases = frozenset().union(*(each.cases for each in self.cites))


class Fact(NamedTuple):
    """What became of an inference: the lines to cite for it, and its difference in terms of stand-ins."""

    cites: tuple[Line, ...]
    difference: Term


class Outline:
    """`last` is the step itself, and cites the other lines."""

    def __init__(self, theorem: Theorem, ring: Ring) -> None:
        self.ring, self.expand = ring, ring.expand
        self._facts: dict[Inference, Fact] = {}
        self._alike: dict[tuple[str, Polynomial, frozenset[Line]], Fact] = {}
        self._stand_ins: dict[Variable, tuple[op.Symbol, Part]] = {}
        self.last = self._last(theorem.certificate, goal_of(theorem.claim.relation))

    def _last(self, inference: Inference, goal: Relation) -> Line:
        if not self.expand(goal.difference).terms:
            return Line(goal, None, parts=[])
        if inference.rule in ("combination", "rewriting", "positivity", "cases"):
            return self._line(inference, goal)
        cites = self._fact(inference).cites
        if not cites:
            return Line(goal, inference)
        if self._sides(cites[0].statement) == self._sides(goal) and cites[0].source is inference:
            return replace(cites[0], statement=goal)
        return Line(goal, None, cites)

    def _sides(self, statement: Relation) -> list[Polynomial]:
        return [self.expand(each) for each in (statement.left, statement.right, statement.condition) if each]

    def _fact(self, inference: Inference) -> Fact:
        if inference not in self._facts:
            self._facts[inference] = self._folded(inference) or self._numbered(inference)
        return self._facts[inference]

    def _cites(self, inferences: Iterable[Inference]) -> tuple[Line, ...]:
        return _united(self._fact(each).cites for each in inferences)

    def _folded(self, inference: Inference) -> Fact | None:
        """If it needs no line of its own."""
        statement, premises = inference.statement, inference.premises
        value = self.expand(statement.difference)
        if not value.terms or (
            statement.sign == ">=" and value.terms.keys() == {Monomial()} and not premises
        ):
            return Fact((), op.Zero(*value.shape))
        match inference.rule, inference.arguments:
            case "instance", (_, renaming):
                cites, difference = self._fact(premises[0])
                return Fact(cites, renamed(difference, renaming))
            case "two_sided", (matrix, inverse) if self.expand(inverse) == self.expand(op.Inverse(matrix)):
                return self._stand_in(statement, self._cites(premises), self._is_letter(matrix))
            case "definition", (op.Size() | op.Pi(), _) if statement.sign == "=" or not _is_bound(statement):
                return self._stand_in(statement, (), cancels=True)
            case "combination", _:
                return self._restated(self._combination(inference))
            case "rewriting", _ if not self._fact(premises[0]).cites and self._fact(premises[1]).cites:
                return self._fact(premises[1])
        return None

    def _restated(self, value: Polynomial) -> Fact | None:
        """If the value is a number times one stand-in."""
        letters = self.ring.letters_in(value)
        if len(letters) != 1 or len(value.terms) != 1 or self.ring.plain(letters[0]) != letters[0]:
            return None
        [coefficient], symbol = value.terms.values(), self.ring.letter_term(letters[0])
        if not isinstance(symbol, op.Symbol) or self.expand(rational(coefficient) * symbol) != value:
            return None
        return Fact(self._stand_ins[symbol.variable][1].cites, rational(coefficient) * symbol)

    def _numbered(self, inference: Inference) -> Fact:
        statement = self._balanced(inference.statement)
        line, value = self._line(inference, statement), self.expand(statement.difference)
        if inference.rule == "given" and inference.arguments[0].reason == "case":
            line.cases = frozenset([line])
        matrix = said_invertible(statement)
        fact = self._stand_in(statement, (line,), bool(matrix and self._is_letter(matrix)))
        return self._alike.setdefault((statement.sign, value, line.cases), fact)

    def _balanced(self, statement: Relation) -> Relation:
        """With the negative terms of a sum that is 0 moved to the other side."""
        is_sum = isinstance(statement.left, op.Add) and isinstance(statement.right, op.Zero)
        value = self.expand(statement.left)
        if not is_sum or statement.condition or statement.sign != "=":
            return statement
        left, right = (
            self.ring.polynomial(
                value.shape, ((each, sign * c) for each, c in value.terms.items() if sign * c > 0)
            )
            for sign in (1, -1)
        )
        return Relation(self.ring.term(left), "=", self.ring.term(right))

    def _line(self, inference: Inference, statement: Relation) -> Line:
        premises = inference.premises
        match inference.rule:
            case "combination":
                return Line(statement, inference, parts=self._zeros(self._combination(inference)))
            case "rewriting":
                equation, sign = premises
                is_plain = equation.rule == "combination"
                rest = (
                    self._combination(equation) if is_plain else self.expand(self._fact(equation).difference)
                )
                return Line(statement, inference, parts=[*self._squares(sign), *self._zeros(rest)])
            case "positivity":
                return Line(statement, inference, parts=self._squares(inference))
            case "cases":
                ends = [self._last(each, statement) for each in premises]
                line = Line(statement, inference, tuple(ends))
                line.cases = frozenset()
                return line
        return Line(statement, inference, self._cites(premises))

    def _is_letter(self, matrix: Term) -> bool:
        return self.ring.as_letter(self.expand(matrix)) is not None

    def _stand_in(self, statement: Relation, cites: tuple[Line, ...], cancels: bool) -> Fact:
        term, indices = statement.difference, tuple(ordered(statement.difference.indices))
        ranges = tuple(index.size for index in indices)
        symbol = op.Symbol(Variable("", "matrix", term.shape, term.is_complex, 0, ranges=ranges), indices)
        self._stand_ins[symbol.variable] = symbol, Part(term, cites, cancels=cancels)
        return Fact(cites, symbol)

    def _combination(self, inference: Inference) -> Polynomial:
        """Its difference, in terms of stand-ins."""
        expression, *zeros = inference.arguments
        differences = [self._fact(each).difference for each in inference.premises]
        whole = replaced(expression, dict(zip(zeros, differences, strict=True)))
        return self.expand(whole - replaced(expression, {zero: op.Zero(*zero.shape) for zero in zeros}))

    def _zeros(self, value: Polynomial) -> list[Part]:
        parts = []
        for term in gathered(self.ring, value, self._stand_ins):
            symbols = (each for each in subterms(term) if isinstance(each, op.Symbol))
            symbol = next(each for each in symbols if each.variable in self._stand_ins)
            general, part = self._stand_ins[symbol.variable]
            renaming = dict(zip(ordered(general.indices), symbol.subscripts, strict=True))
            zero = op.Add((renamed(part.term, renaming),))
            parts.append(part._replace(term=replaced(term, {symbol: zero}), zero=zero))
        return parts

    def _squares(self, inference: Inference) -> list[Part]:
        """The summands of what it says is ≥ 0."""
        if inference.rule != "positivity":
            return [Part(inference.statement.difference, self._signs([inference]))]
        expression, *known = inference.arguments
        premises = dict(zip(known, inference.premises, strict=True))
        return [
            Part(term, self._signs(premises[each] for each in subterms(term) if each in premises))
            for term in summands(expression)
        ]

    def _signs(self, inferences: Iterable[Inference]) -> tuple[Line, ...]:
        """Inside a sum of squares, M Mᴴ and M S Mᴴ speak for themselves."""
        return _united(
            self._signs(each.premises)
            if each.rule in ("square", "congruence", "positivity")
            else self._fact(each).cites
            for each in inferences
        )


def _is_bound(statement: Relation) -> bool:
    return not isinstance(statement.right, op.Zero)


def _united(groups: Iterable[Iterable[Line]]) -> tuple[Line, ...]:
    return tuple(dict.fromkeys(line for group in groups for line in group))
