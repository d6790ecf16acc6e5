"""Terms as formulas, in the notation's own spellings and with few brackets."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from typing import assert_never

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.display.formulas import idioms, layout
from pcatheory.derivations.display.formulas.factors import Chain, Factors, factors, marks, normed, product
from pcatheory.derivations.display.formulas.idioms import Comparison
from pcatheory.derivations.display.formulas.symbols import (
    IndexNames,
    Symbols,
    dimension,
    subscript,
    subscripted,
)
from pcatheory.derivations.display.typeset import (
    LONGEST_FORMULA,
    Level,
    TooLongError,
    Typeset,
    fill,
    inline,
    joined,
    name,
    sentence,
)
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term
from pcatheory.derivations.terms.shapes import OUTCOMES, SCALAR, Subscript
from pcatheory.derivations.terms.trees import subterms

_SIGNS = {"=": "=", "≠": r"\ne", "≤": r"\le", "≥": r"\ge", "<": "<", ">": ">"}
_SPELLINGS = {"!=": "≠", "<=": "≤", ">=": "≥"}
_FUNCTIONS = {
    op.Adjugate: "adj",
    op.Determinant: "det",
    op.Exp: "exp",
    op.Log: "ln",
    op.Sin: "sin",
    op.Cos: "cos",
}
_COVARIANCE = inline(
    Typeset(
        "Cov(x, y) = E[(x − E[x]) (y − E[y])ᴴ], and Cov(x) = Cov(x, x)",
        r"\operatorname{Cov}(x, y) = E[(x - E[x])(y - E[y])^\mathsf{H}]$, and "
        r"$\operatorname{Cov}(x) = \operatorname{Cov}(x, x)",
    )
)
_ZERO, _ONE = name("0"), name("1")


class Printer:
    """For terms whose free indices have these `names`. The `zeros` are put in square brackets.

    Raises TooLongError for a term that is too long to read.
    """

    def __init__(self, symbols: Symbols, names: IndexNames, zeros: Collection[Term] = ()) -> None:
        self.symbols, self.names, self.zeros = symbols, names, zeros
        self.formula = cache(self._formula)

    def relation(self, fact: Relation) -> Typeset:
        """With its dollar signs in LaTeX, since a condition brings in words."""
        sides = inline(_related(self.formula(fact.left), fact.sign, self.formula(fact.right)))
        return sentence(sides, self.range_of(fact))

    def range_of(self, fact: Relation) -> Typeset:
        if not fact.condition:
            return sentence()
        found = factors(fact.condition)
        compared = [each for chain in found.scalars if (each := idioms.comparison(product(chain)))]
        if len(compared) < len(found.scalars) or found.coefficient != 1:
            return sentence(" where ", inline(_related(self.formula(fact.condition), "=", _ONE)))
        return sentence(" for ", inline(joined(", ", r",\ ", map(self._comparison, compared))))

    def _formula(self, term: Term) -> Typeset:
        found = self._product(factors(term), term)
        if len(found.text) > LONGEST_FORMULA:
            raise TooLongError
        return found

    def _product(self, found: Factors, whole: Term) -> Typeset:
        if found.coefficient < 0:
            return layout.negated(self._product(replace(found, coefficient=-found.coefficient), whole))
        if not found.coefficient:
            return _ZERO
        inverses = [chain for chain in found.scalars if isinstance(chain[0], op.Inverse)]
        divisor = inverses[0] if len(inverses) == 1 and found.coefficient.denominator == 1 else None
        parts = self._parts(
            replace(found, scalars=tuple(c for c in found.scalars if c is not divisor)), whole
        )
        above = [name(str(found.coefficient.numerator))] if found.coefficient.numerator > 1 else []
        below = (
            self._argument(divisor[0].arguments[0]) if divisor else name(str(found.coefficient.denominator))
        )
        if not divisor and below == _ONE:
            return layout.multiplied([*above, *parts] or [_ONE])
        if parts and parts[-1].level == Level.OPEN:
            return layout.multiplied([layout.divided((above or [_ONE])[0], below), *parts])
        return layout.divided(layout.multiplied([*above, *parts] or [_ONE]), below)

    def _parts(self, found: Factors, whole: Term) -> list[Typeset]:
        """A scalar such as uᵀG v gets brackets if it has company."""
        scalars = layout.with_powers(
            list(map(self._scalar, sorted(found.scalars, key=lambda each: len(each) > 1)))
        )
        if whole.shape == SCALAR and len(scalars) == 1:
            return scalars
        matrices = self._chain(found.matrices)
        if whole.shape != SCALAR and not matrices:
            matrices = [self.symbols.identity(whole.shape[0])]
        return [
            each if each.level == Level.OPEN else each.at_least(Level.POWER) for each in scalars
        ] + matrices

    def _scalar(self, chain: Chain) -> Typeset:
        """An entry, if a unit vector is left at either end."""
        if len(chain) == 1:
            return self._factor(chain[0])
        chain = idioms.with_columns(idioms.with_few_conjugates(chain))
        row, column = (idioms.subscript_of(each) for each in (chain[0], chain[-1]))
        if row and column:
            return self._entry(chain[1:-1], [row, column])
        if row:
            return self._entry(chain[1:], [row])
        if column and len(chain) == 2:
            return self._entry((chain[0].transpose(),), [column])
        return layout.multiplied(self._chain(chain))

    def _entry(self, chain: Chain, places: list[Subscript]) -> Typeset:
        if not chain:
            return self.symbols.delta(places[0], places[1], self.names)
        core, is_transposed, is_conjugated = marks(product(chain))
        below = [subscript(each, self.names) for each in (places[::-1] if is_transposed else places)]
        member = (
            core.variable.member if isinstance(core, op.Symbol) and core.variable.kind == "diagonal" else ""
        )
        if member and places[0] == places[-1]:
            return subscripted(name(member), below[:1])
        entry = self.symbols.entry(self.formula(core), below)
        return layout.marked(entry, False, is_conjugated, is_scalar=True)

    def _chain(self, chain: Chain) -> list[Typeset]:
        return list(map(self._factor, idioms.with_columns(chain)))

    def _factor(self, term: Term) -> Typeset:
        symbols, show = self.symbols, self.formula
        if term in self.zeros:
            return fill("[%s]", r"\bigl[%s\bigr]", show(term.arguments[0]))
        if inner := normed(term):
            return layout.power(layout.norm(show(inner)), 2)
        match term:
            case op.ImaginaryUnit():
                return Typeset("i", r"\mathrm{i}")
            case op.Pi():
                return name("π")
            case op.Size(size):
                return name(size)
            case op.AtMost(first, second):
                return self._indicator(Comparison(first, "≤", second))
            case op.Symbol():
                return symbols.symbol(term, self.names)
            case op.Ones(size):
                return fill("ones(%s, 1)", r"\mathbf{1}_{%s}", dimension(size))
            case op.UnitVector(place):
                return symbols.unit_vector(place, self.names)
            case op.FirstColumns(last):
                return self._columns(symbols.identity(last.size), last)
            case op.BlockColumns():
                return symbols.block_columns(term)
            case op.Product(op.Symbol(declared), op.UnitVector(place)):
                return subscripted(name(declared.member), [subscript(place, self.names)])
            case op.Product(op.Symbol() as matrix, op.FirstColumns(last)):
                return self._columns(show(matrix), last)
            case op.Written(entries, width):
                rows = [list(map(show, entries[k : k + width])) for k in range(0, len(entries), width)]
                return self._shortened(term, layout.array(rows, is_column=width == 1))
            case op.Add():
                return self._sum(term)
            case op.Transpose(op.Ones(size)):
                return Typeset(f"ones(1, {dimension(size).text})", self._marked(term).latex, Level.POWER)
            case op.Transpose() | op.Conjugate():
                return self._marked(term)
            case op.Trace(matrix):
                found = factors(matrix)
                turned = replace(found, matrices=idioms.with_few_conjugates(found.matrices))
                return layout.called("tr", self._product(turned, matrix))
            case op.Summation():
                return self._summation(term)
            case op.Gradient(_, function, unknown):
                return layout.called("grad", show(function), show(unknown))
            case op.Inverse(matrix):
                return layout.power(self._argument(matrix), -1)
            case op.Power(op.Inverse(base), op.Number(value)) if value > 0:
                return layout.power(self._argument(base), -int(value))
            case op.Power(base, op.Number(value)):
                return layout.power(show(base), int(value))
            case op.Power(base, exponent):
                return layout.raised(show(base), f"^({show(exponent).text})", show(exponent).latex)
            case op.Root(matrix):
                inner = idioms.under_a_norm(matrix)
                return layout.norm(show(inner)) if inner else layout.root(self._argument(matrix))
            case op.Adjugate() | op.Determinant() | op.Exp() | op.Log() | op.Sin() | op.Cos():
                return layout.called(_FUNCTIONS[type(term)], self._argument(term.arguments[0]))
            case op.Number() | op.Zero() | op.Identity() | op.Scale() | op.Product() | op.Where() | op.Kink():
                return show(term)  # `factors` takes these apart
        assert_never(term)

    def _argument(self, term: Term) -> Typeset:
        return self._shortened(term, self.formula(term))

    def _shortened(self, term: Term, formula: Typeset) -> Typeset:
        """A factor that is 0 must stay in sight."""
        has_zero = bool(self.zeros) and any(each in self.zeros for each in subterms(term))
        return formula if has_zero else self.symbols.abbreviated(term, formula)

    def _marked(self, term: Term) -> Typeset:
        core, is_transposed, is_conjugated = marks(term)
        return layout.marked(self.formula(core), is_transposed, is_conjugated, term.shape == SCALAR)

    def _columns(self, matrix: Typeset, last: Subscript) -> Typeset:
        return subscripted(matrix, [Typeset(":", ":"), fill("1:%s", "1:%s", subscript(last, self.names))])

    def _sum(self, term: op.Add) -> Typeset:
        if len(term.terms) > 1 and (rows := idioms.blocks(list(map(factors, term.terms)))):
            return self._shortened(term, layout.array([list(map(self.formula, row)) for row in rows]))
        parts = [part for part in map(self.formula, term.terms) if part != _ZERO]
        first = next((place for place, part in enumerate(parts) if not part.text.startswith("−")), 0)
        parts[: first + 1] = parts[first : first + 1] + parts[:first]  # b − a, and not −a + b
        return layout.added(parts or [_ZERO])

    def _summation(self, term: op.Summation) -> Typeset:
        """A factor that compares the index with another subscript becomes the range of the sum."""
        index, body = term.index, term.body
        outer = {
            each: shown for each, shown in self.names.items() if each.size != OUTCOMES or each in term.indices
        }
        inside = Printer(self.symbols, self.symbols.with_indices(outer, [index]), self.zeros)
        if pair := idioms.covaried(term):
            self.symbols.explain(_COVARIANCE, ".")
            return layout.called("Cov", *map(inside.formula, pair))
        if index.size == OUTCOMES:
            letter = Typeset("𝔼" if "E" in self.symbols.taken else "E", r"\operatorname{E}")
            return fill(
                "%s[%s]", "%s[%s]", self.symbols.copy(letter, inside.names[index]), inside.formula(body)
            )
        found = factors(body)
        limits = {each: limit for each in found.scalars if (limit := idioms.limit_on(product(each), index))}
        rest = replace(found, scalars=tuple(chain for chain in found.scalars if chain not in limits))
        sign, letter = Typeset("∑", r"\sum"), name(inside.names[index])
        if limits:
            sign = subscripted(sign, [inside._comparison(limit, tight=True) for limit in limits.values()])
        elif index in body.indices:
            sign = subscripted(sign, [letter])
        else:
            sign = fill("∑_{%s=1}^{%s}", r"\sum_{%s=1}^{%s}", letter, dimension(index.size))
        summand = inside.formula(rest.term(body.shape) if limits else body)
        return fill("%s %s", "%s %s", sign, summand.at_least(Level.OPEN)).at(Level.OPEN)

    def _comparison(self, compared: Comparison, *, tight: bool = False) -> Typeset:
        first, second = (subscript(each, self.names) for each in (compared.first, compared.second))
        found = _related(first, compared.sign, second)
        return replace(found, text=found.text.replace(" ", "")) if tight else found

    def _indicator(self, compared: Comparison) -> Typeset:
        example = inline(Typeset("1_{i≤j}", r"1_{i \le j}"))
        self.symbols.explain(example, " is 1 if ", inline(Typeset("i ≤ j", r"i \le j")), ", and otherwise 0.")
        return subscripted(_ONE, [self._comparison(compared, tight=True)])


def _related(left: Typeset, sign: str, right: Typeset) -> Typeset:
    sign = _SPELLINGS.get(sign, sign)
    return fill(f"%s {sign} %s", f"%s {_SIGNS[sign]} %s", left, right)
