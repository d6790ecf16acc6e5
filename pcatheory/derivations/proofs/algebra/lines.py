"""Writing the lines of a certificate."""

from collections.abc import Callable, Sequence
from typing import Any

from flint import fmpq

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.facts import equal, vanishes
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.equations import Equations, Multiple
from pcatheory.derivations.proofs.algebra.patterns import Cofactors, Known
from pcatheory.derivations.proofs.algebra.ring import Ring, product, rational, summed
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term, total
from pcatheory.derivations.terms.shapes import SCALAR, Shape
from pcatheory.derivations.terms.trees import renamed


class UnprovedError(Exception):
    """One way to a fact has failed. Another may yet work."""


def gap(line: Inference) -> Term:
    """The term that the line says is 0, or is ≥ 0."""
    return line.statement.difference


def marked(term: Term, transpose: bool, conjugate: bool) -> Term:
    term = term.conjugate() if conjugate else term
    return term.transpose() if transpose else term


class Lines:
    """Each line is kept under what it says, so that a fact is proved only once."""

    def __init__(self, ring: Ring) -> None:
        self.ring, self.expand, self.term = ring, ring.expand, ring.term
        self.equations = Equations(ring)
        self._lines: dict[tuple[str, Polynomial], Inference] = {}

    def value(self, line: Inference) -> Polynomial:
        return self.expand(gap(line))

    def find(self, fact: Relation) -> Inference | None:
        return self._lines.get((fact.sign, self.expand(fact.difference)))

    def write(
        self, statement: Relation, rule: str, arguments: tuple[Any, ...], premises: Sequence[Inference]
    ) -> Inference:
        self.ring.budget.spend(30)
        line = Inference(statement, rule, arguments, tuple(premises))
        return self._lines.setdefault((statement.sign, self.value(line)), line)

    def prove(self, fact: Relation) -> Inference:
        """With little effort, as for a premise. Raises UnprovedError."""
        raise NotImplementedError

    def by(
        self, rule: Callable[..., rules.Rule], *arguments: Any, saying: Relation | None = None
    ) -> Inference:
        """The rule's conclusion, once its premises are proved. `saying` puts the same in other words."""
        premises, conclusion = rule(*arguments)
        if known := self.find(conclusion):
            return known
        return self.write(saying or conclusion, rule.__name__, arguments, list(map(self.prove, premises)))

    def tidied(self, fact: Relation) -> Relation:
        return Relation(self.term(self.expand(fact.left)), fact.sign, self.term(self.expand(fact.right)))

    def derive(self, fact: Relation, expression: Term, *lines: Inference) -> Inference:
        """The fact's difference is this expression in the `gap`s of the lines, but for what is easily 0."""
        if known := self.find(fact):
            return known
        rest = self.equations.cancellations(self.expand(fact.difference - expression))[0]
        if rest.terms:
            lines += (self.prove(vanishes(self.term(rest))),)
            expression += gap(lines[-1])
        return self.combine(fact, [], [expression], lines)

    def consequence(self, expression: Term, *lines: Inference) -> Inference:
        """That this expression in the `gap`s of the lines is 0, multiplied out."""
        value = self.equations.cancelled(self.expand(expression))
        return self.derive(vanishes(self.term(value)), expression, *lines)

    def combine(
        self,
        fact: Relation,
        multiples: Sequence[Multiple],
        parts: Sequence[Term] = (),
        lines: Sequence[Inference] = (),
    ) -> Inference:
        """The fact's difference is the sum of the parts and the multiples, once inverses cancel."""
        if known := self.find(fact):
            return known
        ring, shape = self.ring, fact.left.shape
        rest = self.expand(total([fact.difference, *(-part for part in parts)]))
        rows = ((each.cofactors.around(ring, each.equation.value), each.coefficient) for each in multiples)
        taken = ((monomial, -c * amount) for row, amount in rows for monomial, c in row.items())
        rest, more = self.equations.cancellations(ring.polynomial(shape, [*rest.terms.items(), *taken]))
        if rest.terms:
            raise UnprovedError
        amounts: dict[tuple[Known[Inference], Cofactors], Any] = {}
        for equation, cofactors, amount in (*multiples, *more):
            amounts[equation, cofactors] = amounts.get((equation, cofactors), 0) + amount
        parts, cited = list(parts), dict.fromkeys(lines)
        for (equation, cofactors), amount in amounts.items():
            if amount:
                cited[line := self.line_of(equation)] = None
                parts.append(
                    self._multiple(
                        marked(gap(line), equation.transpose, equation.conjugate), cofactors, amount, shape
                    )
                )
        expression = total(parts or [op.Zero(*shape)])
        return self.write(fact, "combination", (expression, *map(gap, cited)), list(cited))

    def line_of(self, known: Known[Inference]) -> Inference:
        return self.renamed(known.source, dict(known.renaming)) if known.renaming else known.source

    def renamed(self, line: Inference, renaming: dict[Any, Any]) -> Inference:
        old = line.statement
        left, right = (renamed(side, renaming) for side in (old.left, old.right))
        fact = Relation(left, old.sign, right, condition=old.condition and renamed(old.condition, renaming))
        return self.write(fact, "instance", (old, renaming), [line])

    def as_multiple(self, line: Inference) -> Multiple:
        return Multiple(Known(self.value(line), line), Cofactors(), fmpq(1))

    def replace(self, expression: Term, *pairs: tuple[Term, Term]) -> Inference:
        """That the expression stays the same when these parts of it are replaced by their equals."""
        old, new = zip(*pairs, strict=True)
        result = rules.substitution(expression, old, new)[1].right
        return self.by(
            rules.substitution, expression, old, new, saying=equal(expression, self.term(self.expand(result)))
        )

    def _multiple(self, zero: Term, cofactors: Cofactors, amount: Any, shape: Shape) -> Term:
        ring = self.ring
        before, after = (
            [ring.word_term(word)] if word else [] for word in (cofactors.before, cofactors.after)
        )
        middle = [op.Trace(product([zero, *after]))] if cofactors.is_traced else [zero, *after]
        term = product([*ring.loop_terms(cofactors.loops), *before, *middle])
        if term.shape == SCALAR != shape:
            term = term * op.Identity(shape[0])
        term = summed(cofactors.bound, term)
        return term if amount == 1 else rational(amount) * term
