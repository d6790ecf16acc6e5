"""The letters of one proof: its variables, indices and constants, and a legend for those that need one."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count

from pcatheory.derivations.display.typeset import Level, Typeset, fill, inline, joined, name, sentence
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.shapes import OUTCOMES, SCALAR, Dimension, Index, Place, Subscript, parts_of
from pcatheory.reading.formulas.words import canonical

IndexNames = Mapping[Index, str]
_INDEX_LETTERS = "ijlprstmk"
_LOWERED = dict(zip("0123456789aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_COPY = "°"
_LONGEST_PART = 32


class Symbols:
    """`taken` are the names that the derivation uses, which nothing else may be called."""

    def __init__(self, taken: Iterable[str]) -> None:
        self.taken = set(map(canonical, taken))
        self.legend: dict[Typeset, None] = {}
        self.preface: list[Typeset] = []
        self._letters: dict[object, Typeset] = {}
        self._value_of: Callable[[op.Term], object] | None = None

    def abbreviate_by(self, value_of: Callable[[op.Term], object]) -> None:
        """From now on a long part gets a letter, which all terms of the same value share."""
        self._value_of = value_of

    def abbreviated(self, term: op.Term, formula: Typeset) -> Typeset:
        if not self._value_of or term.indices or len(formula.text) <= _LONGEST_PART:
            return formula
        value = self._value_of(term)
        if value not in self._letters:
            letter = self._new_letter(value, "tcwzq" if term.shape == SCALAR else "MNPRTZ")
            self.preface.append(sentence("Write ", inline(letter), " for ", inline(formula), "."))
        return self._letters[value]

    def explain(self, *pieces: str | Typeset) -> None:
        self.legend[sentence(*pieces)] = None

    def with_indices(self, names: IndexNames, indices: Collection[Index]) -> dict[Index, str]:
        """Each keeps its own name if it can. The first outcome has none, since it is not shown."""
        names = dict(names)
        for index in sorted(indices, key=lambda each: (not each.name.isalpha(), repr(each))):
            used = set(names.values())
            names[index] = next(each for each in self._names_for(index) if each not in used)
        return names

    def _names_for(self, index: Index) -> Iterator[str]:
        if index.size == OUTCOMES:
            yield from (_COPY * copies for copies in count())
        own = [index.name] if index.name.isalpha() else []
        yield from (each for each in (*own, *_INDEX_LETTERS) if each not in self.taken)
        yield from (each for number in count(1) if (each := f"i{number}") not in self.taken)

    def _new_letter(self, key: object, wanted: Iterable[str]) -> Typeset:
        if key not in self._letters:
            stems = {each.partition("_")[0] for each in self.taken}
            choices = (each + (str(number) if number else "") for number in count() for each in wanted)
            letter = next(each for each in choices if each not in stems)
            self.taken.add(letter)
            self._letters[key] = name(letter)
        return self._letters[key]

    def variable(self, declared: op.Variable) -> Typeset:
        """A matrix that was declared only by its columns, such as [u_1, ..., u_k], gets a letter."""
        if re.fullmatch(r"[^\[(]+", declared.name):
            return name(declared.name)
        letter = self._new_letter(declared, [canonical(declared.member or "q")[0].upper()])
        if not declared.member:
            self.explain(inline(letter), f" is {declared.name}.")
            return letter
        member = subscripted(name(declared.member), [name("i")])
        what = "diagonal matrix of the " if declared.kind == "diagonal" else "matrix with the columns "
        self.explain(inline(letter), f" is the {what}", inline(member), ".")
        return letter

    def symbol(self, term: op.Symbol, names: IndexNames) -> Typeset:
        shown = [subscript(each, names) for each in term.subscripts if each.size != OUTCOMES]
        found = subscripted(self.variable(term.variable), shown) if shown else self.variable(term.variable)
        outcomes = [each for each in term.subscripts if isinstance(each, Index) and each.size == OUTCOMES]
        return self.copy(found, names[outcomes[0]]) if outcomes else found

    def copy(self, formula: Typeset, mark: str) -> Typeset:
        if not mark:
            return formula
        self.explain("A ring marks an independent copy of the random variables, and the mean over that copy.")
        return fill(f"%s{mark}", "{%s^{" + r"\circ" * len(mark) + "}}", formula)

    def identity(self, size: Dimension) -> Typeset:
        if "I" in self.taken:
            return fill("eye(%s)", r"\operatorname{eye}(%s)", dimension(size))
        return Typeset("I", "I")

    def _is_free(self, letter: str) -> bool:
        return all(each.partition("_")[0] != letter for each in self.taken)

    def unit_vector(self, place: Subscript, names: IndexNames) -> Typeset:
        below = subscript(place, names)
        if not self._is_free("e"):
            return subscripted(self.identity(place.size), [Typeset(":", ":"), below])
        self.explain(inline(Typeset("eᵢ", "e_i")), " is column ", inline(name("i")), " of the identity.")
        return subscripted(name("e"), [below])

    def delta(self, first: Subscript, second: Subscript, names: IndexNames) -> Typeset:
        letter = name("δ") if self._is_free("δ") else self.identity(first.size)
        return subscripted(letter, [subscript(first, names), subscript(second, names)])

    def block_columns(self, term: op.BlockColumns) -> Typeset:
        letter = self._new_letter(term.sizes, "J")
        letters = [subscripted(letter, [name(str(block + 1))]) for block in range(len(term.sizes))]
        listed, sizes = joined(", ", ", ", letters), joined(", ", ", ", map(dimension, term.sizes))
        whole = inline(fill("[%s]", "[%s]", listed))
        self.explain(whole, " is the identity, cut into blocks of ", inline(sizes), " columns.")
        return letters[term.block]

    def entry(self, matrix: Typeset, below: Sequence[Typeset]) -> Typeset:
        """With brackets if it might be taken for a name, or for a member of a family."""
        stem = canonical(matrix.text)
        is_plain = stem.isalpha() and f"{stem}_{''.join(each.text for each in below)}" not in self.taken
        is_closed = matrix.level == Level.ATOM and matrix.text.startswith("[")
        return subscripted(matrix if is_plain or is_closed else fill("(%s)", "(%s)", matrix), below)


def dimension(size: Dimension) -> Typeset:
    parts = [name(str(part)) for part in parts_of(size)]
    return parts[0] if len(parts) == 1 else joined(" + ", " + ", parts).at(Level.SUM)


def subscript(place: Subscript, names: IndexNames) -> Typeset:
    if not isinstance(place, Place):
        return name(names[place])
    if place.base is None:
        return name(str(place.offset))
    shift = f"{place.offset:+}" if place.offset else ""
    return fill(f"%s{shift}", f"%s{shift}", name(place.base))


def subscripted(base: Typeset, below: Sequence[Typeset]) -> Typeset:
    is_short = all(each.text in _LOWERED for each in below)
    listed = joined(",", " " if is_short else ",", below)
    text = "".join(_LOWERED[each.text] for each in below) if is_short else f"_{{{listed.text}}}"
    latex = f"{{{base.latex}}}" if "_" in base.latex and not base.latex.endswith(")") else base.latex
    return Typeset(base.text + text, f"{latex}_{{{listed.latex}}}")
