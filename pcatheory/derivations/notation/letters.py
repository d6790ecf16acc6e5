"""The letters that stand for indices in one statement, and what each of them runs over.

An index has the size of what it indexes, which may come later: δ_ij has no size until x_j is read. So a
statement is read again, for as long as a reading has left something open and has learned something new.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from pcatheory.derivations import limits
from pcatheory.derivations.notation.scope import Scope
from pcatheory.derivations.terms.shapes import Dimension, Index
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError

_MOST_READINGS = 6
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Letter:
    """`owner` is the place of the sum that binds it. A letter with none is free: it means "for all"."""

    name: str
    owner: syntax.Span | None = None


class UnsizedError(NotationError):
    """The size of `letter` is not known yet. `symbol` is e or δ, if one of those needs it."""

    def __init__(self, message: str, node: syntax.Node, letter: Letter, symbol: str = "") -> None:
        super().__init__(message, node.span)
        self.node, self.letter, self.symbol = node, letter, symbol


@dataclass
class Reading:
    """What one reading of a statement has met."""

    unsized: list[UnsizedError] = field(default_factory=list)
    used: set[Letter] = field(default_factory=set)
    subscripts: set[Letter] = field(default_factory=set)  # used, and not only in a limit
    summed: set[str] = field(default_factory=set)
    presumed: set[Letter] = field(default_factory=set)  # summed as j is in Σ_{i<j}, unless it turns out free
    undeclared: set[str] = field(default_factory=set)  # free, unless the statement makes it a dimension
    dimensions: set[str] = field(default_factory=set)  # as subscripts, unless each is the last one
    imaginary_unit: syntax.Node | None = None


class Letters:
    """What all readings of a statement have learned, and `now` the latest of them."""

    def __init__(self) -> None:
        self.sizes: dict[Letter, Dimension] = {}
        self.upper_limits: dict[Letter, Dimension] = {}
        self.sizes_seen: set[Dimension] = set()
        self.free: set[str] = set()
        self.unused: set[Letter] = set()  # by the body of the sum that was presumed to run over it
        self.now = Reading()
        self._bound: list[Letter] = []

    def may_be_summed(self, letter: Letter) -> bool:
        return letter.name not in self.free and letter not in self.unused

    def bound(self, name: str) -> Letter | None:
        return next((letter for letter in reversed(self._bound) if letter.name == name), None)

    @contextmanager
    def binding(self, letters: Sequence[Letter], node: syntax.Node) -> Iterator[None]:
        outer = self._bound
        if len(outer) + len(letters) > limits.MOST_INDICES:
            raise NotationError(f"the limit is {limits.MOST_INDICES} indices at once.", node.span)
        self._bound = [*outer, *letters]
        self.free |= {letter.name for letter in letters if not letter.owner}
        try:
            yield
        finally:
            self._bound = outer

    def index(self, letter: Letter, size: Dimension, node: syntax.Node) -> Index:
        known = self.sizes.setdefault(letter, size)
        if known != size:
            message = (
                f"{letter.name} runs up to {size} here, and up to {known} elsewhere. An index has one range: "
                "use two letters, or cut the longer one down first, as in `let V = U_{:,1:k}`."
            )
            raise NotationError(message, node.span)
        return Index(size, letter.name)

    def size(self, letter: Letter, node: syntax.Node) -> Dimension:
        if letter not in self.sizes:
            message = (
                f"it is unclear what {letter.name} runs over, since it is the subscript of nothing. "
                f"Give its range, as in sum_{{{letter.name}=1}}^n or `for {letter.name} = 1..n`."
            )
            raise UnsizedError(message, node, letter)
        return self.sizes[letter]

    def settled(self, read: Callable[[], _Result], scope: Scope, node: syntax.Node) -> _Result:
        """The result of the first reading that leaves nothing open, and that what it learned bears out."""
        for _ in range(_MOST_READINGS):
            known, self.now = self._amount_known(), Reading()
            try:
                result = read()
            except UnsizedError as error:
                if known == self._amount_known() and not self._fall_back([error, *self.now.unsized]):
                    raise
                continue
            is_borne_out = all(map(self.may_be_summed, self.now.presumed))
            if is_borne_out and not any(map(scope.declares, self.now.undeclared)):
                return result
        raise NotationError("it is unclear what these indices run over. Give each sum its limits.", node.span)

    def _amount_known(self) -> int:
        return len(self.sizes) + len(self.free) + len(self.unused)

    def _fall_back(self, errors: list[UnsizedError]) -> bool:
        """On the upper limits, or else for e and δ on the statement's only size."""
        guesses = {letter: size for letter, size in self.upper_limits.items() if letter not in self.sizes}
        sizes = self.sizes_seen - {1}
        if not guesses and len(sizes) == 1:
            guesses = dict.fromkeys((error.letter for error in errors if error.symbol), *sizes)
        self.sizes |= guesses
        return bool(guesses)
