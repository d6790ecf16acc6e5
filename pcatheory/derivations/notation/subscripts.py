"""Names and their subscripts: members of families, entries, rows and columns, δ and e."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from pcatheory._support.text import counted
from pcatheory.derivations.constructions.arrays import columns_between, selected
from pcatheory.derivations.constructions.ranges import Position, position_of, subscript_at, summands
from pcatheory.derivations.notation.letters import Letter, UnsizedError
from pcatheory.derivations.notation.reader import Reader
from pcatheory.derivations.notation.scope import at
from pcatheory.derivations.terms.idioms import delta, position
from pcatheory.derivations.terms.operations import Term, UnitVector
from pcatheory.derivations.terms.shapes import SCALAR, Dimension, Index, Subscript, shape_text
from pcatheory.derivations.terms.trees import subterms
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError
from pcatheory.reading.formulas.words import SUMS, canonical

_LONGEST_NUMBER = 4


def named(read: Reader, node: syntax.Name) -> Term:
    """A declared name wins over any reading of its subscript."""
    scope = read.scope
    if letter := read.letters.bound(node.text):
        if node.text == "i" or node.text in scope:
            read.caution(f"where it is an index, {node.text} as a number is the value of that index")
        read.letters.now.used.add(letter)
        return position(Index(read.letters.size(letter, node), letter.name))
    stem, _, below = node.text.rpartition("_")
    if node.text not in scope and below and _takes_subscripts(read, stem):
        packed = syntax.Packed(canonical(below), span=node.span)
        term = _with_subscripts(read, syntax.Name(stem, span=node.span), [packed], node)
        scope.reserve(node.text, node)
        return term
    term, remarks = scope.find(node)
    read.remarks.include(remarks)
    if stem and (stem in scope.families or any(map(read.letters.bound, below))):
        read.caution(f"{node.text} is declared as a name of its own, so its subscript is no index")
    if node.text == "i" and not scope.declares("i"):
        read.letters.now.imaginary_unit = node
    return term


def _takes_subscripts(read: Reader, stem: str) -> bool:
    scope = read.scope
    if stem in scope or stem in scope.families:
        return True
    if stem in ("e", "δ"):
        return not scope.has_subscripted(stem)
    return stem.count("_") == 1 and stem.partition("_")[0] in scope.families


def subscripted(read: Reader, node: syntax.Subscripted) -> Term:
    return _with_subscripts(read, node.base, node.subscripts, node)


def _with_subscripts(
    read: Reader, base: syntax.Node, below: Sequence[syntax.Node], node: syntax.Node
) -> Term:
    scope = read.scope
    is_bracketed = read.quote(node).startswith("(") and isinstance(node, syntax.Subscripted)
    stem = base.text if isinstance(base, syntax.Name) and not is_bracketed else ""
    if stem in scope.families:
        return _member(read, stem, below, node)
    if stem:
        scope.reserve(f"{stem}_", node)
    if stem in ("e", "δ") and stem not in scope and _takes_subscripts(read, stem):
        return _unit_vector(read, below, node) if stem == "e" else _delta(read, below, node)
    part = _part(read, read(base), below, node)
    if stem in SUMS and not all(read.letters.bound(index.name) for index in part.indices):
        read.caution(f"{stem} is a declared name, so {read.quote(node)} is a part of it. A sum is ∑")
    elif stem and scope.has_subscripted(stem):
        read.caution(f"{read.quote(node)} is not declared, so it is read as a part of {stem}")
    return part


def _member(read: Reader, stem: str, below: Sequence[syntax.Node], node: syntax.Node) -> Term:
    family = read.scope.families[stem]
    count = len(family.indices)
    advice = f"The family {stem} takes {counted(count, 'subscript')}. An entry of a member is (x_i)_j."
    items = _unpacked(read, below, count, node, advice)
    read.remarks.include(family.remarks)
    if read.scope.shape_of(stem) not in (None, SCALAR):
        read.caution(f"{stem} with a subscript is the family of line {family.line}. An entry is ({stem})_i")
    places = [subscript(read, item, index.size) for item, index in zip(items, family.indices, strict=True)]
    read.make_room(family.value.depth)
    return read.scope.member(family, places)


def _part(read: Reader, matrix: Term, below: Sequence[syntax.Node], node: syntax.Node) -> Term:
    rows, columns = matrix.shape
    if matrix.shape == SCALAR:
        advice = "A scalar has no entries. A family is declared as in `let a_1, ..., a_n: scalar`."
        raise _misfit(read, node, advice)
    if 1 in matrix.shape and len(below) == 1:
        [item] = _unpacked(read, below, 1, node, "A vector takes one subscript.")
        chosen = _selection(read, item, rows if columns == 1 else columns)
        return selected(matrix, chosen, None) if columns == 1 else selected(matrix, None, chosen)
    advice = (
        f"A matrix, here {shape_text(matrix.shape)}, takes two subscripts: "
        "an entry is A_ij, a column A_{:,j} and a row A_{i,:}."
    )
    if read.quote(node).startswith(SUMS):
        advice += " The text uses this word as a name, so write a sum with ∑, or as in sum_{i=1}^n."
    first, second = _unpacked(read, below, 2, node, advice)
    return selected(matrix, _selection(read, first, rows), _selection(read, second, columns))


def _misfit(read: Reader, node: syntax.Node, advice: str) -> NotationError:
    if isinstance(node, syntax.Name):
        return read.scope.unknown(node, advice)
    return NotationError(f"these subscripts do not fit. {advice}", node.span)


def _unpacked(
    read: Reader, below: Sequence[syntax.Node], count: int, node: syntax.Node, advice: str
) -> Sequence[syntax.Node]:
    """That many subscripts. So x_12 is the twelfth entry of a vector, and A_12 is in a matrix's first row."""
    match below:
        case [syntax.Packed(text) as packed]:
            is_one = text.isdecimal() or read.scope.declares(text)
            words = [text] if count == 1 and is_one else list(text)
            if len(words) == count:
                return [word_node(word, packed) for word in words]
        case _ if len(below) == count:
            return below
    raise _misfit(read, node, advice)


def word_node(word: str, place: syntax.Node) -> syntax.Node:
    """One subscript out of a packed word."""
    if word.isdecimal() and len(word) <= _LONGEST_NUMBER:
        return syntax.Number(Fraction(int(word)), span=place.span)
    return syntax.Name(word, span=place.span, spelling=word)


def _selection(read: Reader, item: syntax.Node, size: Dimension) -> Term | None:
    """Columns of the identity, or None for all of them."""
    if not isinstance(item, syntax.Slice):
        return UnitVector(subscript(read, item, size))
    if not item.ends:
        return None
    start, stop = item.ends
    if isinstance(stop, syntax.Name) and not read.letters.bound(stop.text):
        read.scope.dimension(stop)
    with at(item):
        columns = columns_between(located(read, start, size), located(read, stop, size), size)
    read.scope.spend(len(subterms(columns)) if columns else 0)
    return columns


def _unit_vector(read: Reader, below: Sequence[syntax.Node], node: syntax.Node) -> Term:
    [item] = _unpacked(read, below, 1, node, "A column of the identity is e_i.")
    size = _open_size(read, [item], node, "e")
    read.caution(f"{read.quote(node)} is a column of eye({str(size).strip('()')})")
    return UnitVector(subscript(read, item, size))


def _delta(read: Reader, below: Sequence[syntax.Node], node: syntax.Node) -> Term:
    first, second = _unpacked(read, below, 2, node, "Kronecker's delta is δ_ij.")
    size = _open_size(read, [first, second], node, "δ")
    return delta(subscript(read, first, size), subscript(read, second, size))


def _open_size(read: Reader, items: Sequence[syntax.Node], node: syntax.Node, symbol: str) -> Dimension:
    """That of one of the indices. Fixed subscripts get theirs from their surroundings."""
    letters = [letter for item in items if (letter := running(read, item))] or [Letter(symbol, node.span)]
    for letter in letters:
        if letter in read.letters.sizes:
            return read.letters.sizes[letter]
    instead = "eye(n)_{:,i}" if symbol == "e" else "eye(n)_ij"
    raise UnsizedError(f"the size of this is unclear. Write it as in {instead}.", node, letters[0], symbol)


def running(read: Reader, node: syntax.Node) -> Letter | None:
    """The index in a subscript such as i or i + 1. A letter is one unless it is declared and not bound."""
    name = node.terms[0] if isinstance(node, syntax.Sum) else node
    if not isinstance(name, syntax.Name):
        return None
    letter = read.letters.bound(name.text)
    if not letter and is_letter(name) and not read.scope.declares(name.text):
        letter = Letter(name.text)
        read.letters.free.add(name.text)
        read.letters.now.undeclared.add(name.text)
    if letter:
        read.letters.now.used.add(letter)
    return letter


def is_letter(node: syntax.Node) -> bool:
    return isinstance(node, syntax.Name) and len(node.text) == 1 and node.text.isalpha()


def located(read: Reader, node: syntax.Node, size: Dimension) -> Position:
    """A subscript or a limit, for something of that size."""
    letter = running(read, node)
    if not letter:
        return fixed(read, node)
    shift = (
        fixed(read, replace(node, terms=node.terms[1:])) if isinstance(node, syntax.Sum) else Position(None)
    )
    if shift.base:
        raise NotationError("an index cannot be added to a dimension or to another index.", node.span)
    return Position(read.letters.index(letter, size, node), shift.offset)


def fixed(read: Reader, node: syntax.Node) -> Position:
    if isinstance(node, syntax.Slice):
        raise NotationError("':' picks rows or columns of a matrix, and cannot stand here.", node.span)
    term = read(node)
    if isinstance(node, syntax.Name) and summands(term) is None:
        message = f"{node.text} is declared, and not as a dimension. Choose another letter for the index."
        raise NotationError(message, node.span)
    with at(node):
        return position_of(term)


def subscript(read: Reader, node: syntax.Node, size: Dimension) -> Subscript:
    if letter := running(read, node):
        read.letters.now.subscripts.add(letter)
    elif isinstance(node, syntax.Name) and node.text != size:
        read.letters.now.dimensions.add(node.text)
    with at(node):
        return subscript_at(located(read, node, size), size)
