"""From a certificate to the lines that a reader needs.

A line that only does the kernel's bookkeeping is left out: one that says 0 = 0 or I ≥ 0, that restates
another, or that puts a value for an index. Whatever used it then cites the line that it came from.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.display.argument.chains import chain_of
from pcatheory.derivations.display.argument.combination import StandIns, change_in
from pcatheory.derivations.display.argument.lines import Line, Part, united
from pcatheory.derivations.display.formulas.factors import summands
from pcatheory.derivations.display.formulas.idioms import counted_place
from pcatheory.derivations.kernel.certificates import Inference, Theorem
from pcatheory.derivations.kernel.facts import equal
from pcatheory.derivations.kernel.givens import goal_of
from pcatheory.derivations.kernel.monomials import Monomial
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.ring import Ring
from pcatheory.derivations.proofs.functions.invertibility import said_invertible
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term
from pcatheory.derivations.terms.shapes import SCALAR
from pcatheory.derivations.terms.trees import renamed, replaced, subterms

_ALGEBRA = ("combination", "substitution")
_SQUARES = ("square", "congruence")
_SIGNS = (*_SQUARES, "positivity")
_FEW_PARTS, _MOST_MOVES = 2, 60


class Fact(NamedTuple):
    """What became of an inference: the lines to cite for it, and its difference in terms of stand-ins."""

    cites: tuple[Line, ...]
    difference: Term


class Outline:
    """`last` is the step itself, and cites the other lines."""

    def __init__(self, theorem: Theorem, ring: Ring) -> None:
        self.ring, self.expand, self.stand_ins = ring, ring.expand, StandIns(ring)
        self._facts: dict[Inference, Fact] = {}
        self._values: dict[Inference, Polynomial] = {}
        self._alike: dict[tuple[str, Polynomial, frozenset[Line]], Fact] = {}
        self.last = self._last(theorem.certificate, goal_of(theorem.claim.relation))

    def _last(self, inference: Inference, goal: Relation) -> Line:
        if not self.expand(goal.difference).terms:
            return Line(goal, None, parts=[])
        if inference.rule in (*_ALGEBRA, *_SIGNS, "rewriting", "cases"):
            return self._merged(self._line(inference, goal))
        cites = self._fact(inference).cites
        if not cites or (inference.rule == "cancellation" and cites[0].source is inference):
            return Line(goal, inference, self._cites(inference.premises))
        return self._merged(Line(goal, None, cites))

    def _merged(self, line: Line) -> Line:
        """The line that it cites, if that has the same two sides."""
        first = line.cites[0] if len(line.cites) == 1 else None
        if not first or first.cases or first.rule in ("definition", "entries"):
            return line
        is_alike = self._sides(first.statement) == self._sides(line.statement)
        return replace(first, statement=line.statement) if is_alike else line

    def _sides(self, fact: Relation) -> tuple[str, list[Polynomial]]:
        return fact.sign, [self.expand(each) for each in (fact.left, fact.right, fact.condition) if each]

    def _fact(self, inference: Inference) -> Fact:
        if inference not in self._facts:
            self._facts[inference] = self._folded(inference) or self._numbered(inference)
        return self._facts[inference]

    def _cites(self, inferences: Iterable[Inference]) -> tuple[Line, ...]:
        return united(self._fact(each).cites for each in inferences)

    def _folded(self, inference: Inference) -> Fact | None:
        """If it needs no line of its own."""
        statement, premises = inference.statement, inference.premises
        value = self.expand(statement.difference)
        is_number = value.terms.keys() == {Monomial()}
        if not value.terms or (is_number and statement.sign == ">=" and value.terms[Monomial()] > 0):
            return Fact((), op.Zero(*value.shape))
        match inference.rule, inference.arguments:
            case "instance", (_, renaming):
                cites, difference = self._fact(premises[0])
                return Fact(cites, renamed(difference, renaming))
            case "two_sided", (matrix, inverse) if self.expand(inverse) == self.expand(op.Inverse(matrix)):
                cites = self._cites(premises)
                return Fact(cites, self.stand_ins.new(statement, cites, cancels=self._is_letter(matrix)))
            case "factor", (a, matrix, b) if not (a.variables or b.variables or a.dimensions or b.dimensions):
                cites = self._cites(premises)
                return Fact(cites, self.stand_ins.new(statement, cites, cancels=self._is_letter(matrix)))
            case "definition", (op.Size(), _) if statement.sign == "=" or isinstance(
                statement.right, op.Zero
            ):
                return Fact((), self.stand_ins.new(statement, (), cancels=True))
            case "rewriting", _ if not self.expand(self._fact(premises[0]).difference).terms:
                return self._fact(premises[1])
        restated = self.stand_ins.restated(self._value(inference)) if inference.rule in _ALGEBRA else None
        return Fact(restated.cites, restated.term) if restated else None

    def _numbered(self, inference: Inference) -> Fact:
        statement, matrix = self._tidied(inference), said_invertible(inference.statement)
        line = self._line(inference, statement)
        origin = self.stand_ins.shortened(self._value(inference)) if inference.rule in _ALGEBRA else None
        cancels = bool(matrix and self._is_letter(matrix))
        fact = Fact((line,), self.stand_ins.new(statement, (line,), cancels=cancels, origin=origin))
        return self._alike.setdefault((statement.sign, self.expand(statement.difference), line.cases), fact)

    def _is_letter(self, matrix: Term) -> bool:
        return self.ring.as_letter(self.expand(matrix)) is not None

    def _tidied(self, inference: Inference) -> Relation:
        """With gradients and blocks worked out. If a sum is 0, its negative terms go to the other side."""
        fact = inference.statement
        if inference.rule == "root":  # or both sides of ‖x‖² = xᵀx would be printed as ‖x‖²
            return replace(fact, right=self.ring.term(self.expand(fact.right)))
        is_raw = any(isinstance(each, op.Gradient | op.BlockColumns) for each in subterms(fact.difference))
        is_raw |= inference.rule == "entries"
        if is_raw and not said_invertible(fact):
            left, right = (self.ring.term(self.expand(side)) for side in (fact.left, fact.right))
            fact = replace(fact, left=left, right=right)
        is_sum = isinstance(fact.left, op.Add) and isinstance(fact.right, op.Zero) and fact.sign == "="
        if not is_sum or not (is_raw or inference.rule in _ALGEBRA):
            return fact
        terms = self.expand(fact.left).terms.items()
        plus, minus = ([(each, sign * c) for each, c in terms if sign * c > 0] for sign in (1, -1))
        left, right = (self.ring.term(self.ring.polynomial(fact.left.shape, each)) for each in (plus, minus))
        return replace(fact, left=left, right=right) if plus else fact

    def _line(self, inference: Inference, statement: Relation) -> Line:
        if inference.rule in _ALGEBRA:
            return self._equation(inference, statement)
        if inference.rule in _SIGNS:
            return Line(statement, inference, parts=self._squares(inference))
        if inference.rule == "rewriting":
            equation, sign = inference.premises
            zeros = self.stand_ins.parts(self.stand_ins.shortened(self.expand(self._difference(equation))))
            return Line(statement, inference, parts=[*self._squares(sign), *zeros])
        if inference.rule == "cases":
            return Line(
                statement, inference, tuple(self._last(each, statement) for each in inference.premises)
            )
        premises = list(inference.premises)
        if inference.rule == "given":  # that its subscripts are in range goes without saying
            premises = [each for each in premises if not counted_place(each.statement)]
        return Line(statement, inference, self._cites(premises))

    def _equation(self, inference: Inference, statement: Relation) -> Line:
        """A short combination of the hypotheses is shown as it is. A longer one reads better as a chain."""
        value = self.stand_ins.shortened(self._value(inference))
        line = Line(statement, inference, parts=(parts := self.stand_ins.parts(value)))
        is_direct = len(parts) == 1 or (
            len(parts) <= _FEW_PARTS and all(each.rule == "given" for each in line.cites)
        )
        is_short = (
            is_direct and not any(part.cancels for part in parts) and not self.stand_ins.restated(value)
        )
        if parts and not (is_short or statement.condition or len(value.terms) > _MOST_MOVES):
            moves = [part for monomial in self.ring.parts(value) for part in self.stand_ins.parts(monomial)]
            line.chain = chain_of(self.ring, statement, moves)
        return line

    def _difference(self, inference: Inference) -> Term:
        """In terms of stand-ins. A substitution is no line to a reader, but a use of its premises."""
        if inference.rule == "substitution" and self.expand(inference.statement.difference).terms:
            return self.ring.term(self._value(inference))
        return self._fact(inference).difference

    def _value(self, inference: Inference) -> Polynomial:
        """The difference of a combination or a substitution, in terms of stand-ins."""
        if inference not in self._values:
            differences = list(map(self._difference, inference.premises))
            build = self._combination if inference.rule == "combination" else self._substitution
            self._values[inference] = self.expand(build(inference, differences))
        return self._values[inference]

    def _combination(self, inference: Inference, differences: list[Term]) -> Term:
        expression, *zeros = inference.arguments
        whole = replaced(expression, dict(zip(zeros, differences, strict=True)))
        return whole - replaced(expression, {zero: op.Zero(*zero.shape) for zero in zeros})

    def _substitution(self, inference: Inference, differences: list[Term]) -> Term:
        expression, olds, news = inference.arguments
        replacements, premises = (dict(zip(olds, each, strict=True)) for each in (news, inference.premises))

        def of_function(term: Term) -> Term:
            fact = equal(term, replaced(term, replacements))
            if not self.expand(fact.difference).terms:
                return op.Zero(*term.shape)
            cites = self._cites(premises[each] for each in subterms(term) if each in premises)
            return self.stand_ins.new(self._tidied(Inference(fact, "substitution")), cites)

        return change_in(expression, replacements, dict(zip(olds, differences, strict=True)), of_function)

    def _squares(self, inference: Inference) -> list[Part]:
        """The summands of what it says is ≥ 0."""
        whole = inference.statement.difference
        premises = {whole: inference}
        if inference.rule == "positivity":
            whole, *known = inference.arguments
            premises = dict(zip(known, inference.premises, strict=True))
        parts = []
        for term in [whole] if whole in premises else summands(whole):
            used = {each: premises[each] for each in subterms(term) if each in premises}
            spelled = {part: self._spelled(each) for part, each in used.items() if each.rule in _SQUARES}
            parts.append(Part(replaced(term, spelled), self._beneath(used.values()), sign=inference))
        return [part for part in parts if self.expand(part.term).terms]

    def _beneath(self, signs: Iterable[Inference]) -> tuple[Line, ...]:
        """M Mᴴ and M S Mᴴ speak for themselves, so only what is said of S is cited."""
        return united(
            self._beneath(each.premises) if each.rule in _SIGNS else self._fact(each).cites for each in signs
        )

    def _spelled(self, inference: Inference) -> Term:
        """As M Mᴴ or M S Mᴴ. A row M is better known as the adjoint of a column."""
        m, *middle = inference.arguments
        if m.shape[0] == 1 and m.shape != SCALAR:
            m = self.ring.term(self.expand(m.adjoint())).adjoint()
        return op.Product(op.Product(m, *middle) if middle else m, m.adjoint())
