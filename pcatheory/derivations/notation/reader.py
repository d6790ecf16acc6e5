"""What the parts of an expression are read with: the names, the indices, and the remarks so far."""

from collections.abc import Callable, Sequence

from pcatheory.derivations import limits
from pcatheory.derivations.constructions.errors import ConstructionError
from pcatheory.derivations.constructions.measures import within_limits
from pcatheory.derivations.constructions.signs import is_plainly_positive, is_zero
from pcatheory.derivations.notation.letters import Letters, UnsizedError
from pcatheory.derivations.notation.scope import Remarks, Scope
from pcatheory.derivations.terms.operations import Term, Zero
from pcatheory.derivations.terms.shapes import SCALAR, Dimension, shape_text
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError
from pcatheory.reading.formulas.tokens import MOST_NESTING

# The margin is for exponents of 1, which make no operation.
_DEEPEST = limits.MOST_DEPTH + 3 * MOST_NESTING

# The size that a unit vector at this place must have, going by the terms that could be read.
Hint = Callable[[Sequence[Term | None], int, bool], Dimension | None]


class Reader:
    """Reads expressions in a scope by their `meaning`, and gathers their `remarks`."""

    def __init__(
        self, scope: Scope, letters: Letters, meaning: Callable[["Reader", syntax.Node], Term]
    ) -> None:
        self.scope, self.letters, self.remarks, self._meaning = scope, letters, Remarks(), meaning
        self._depth = 0

    def __call__(self, node: syntax.Node) -> Term:
        self._depth += 1
        try:
            self.make_room(1)
            term = within_limits(self._meaning(self, node))
            self.make_room(term.depth)
        except ConstructionError as error:
            raise NotationError(str(error), node.span) from None
        finally:
            self._depth -= 1
        self.letters.sizes_seen.update(term.shape)
        return term

    def make_room(self, depth: int) -> None:
        """For a term of that depth at this place. Waiting for the whole could overflow the stack."""
        if self._depth + depth > _DEEPEST:
            raise ConstructionError(f"this is past the limit of {limits.MOST_DEPTH} nested operations.")

    def each(self, nodes: Sequence[syntax.Node], hint: Hint | None = None) -> list[Term]:
        """Reads on past a part whose size is open, since a later part may settle it."""
        terms: list[Term | None] = []
        errors: dict[int, UnsizedError] = {}
        for place, node in enumerate(nodes):
            try:
                terms.append(self(node))
            except UnsizedError as error:
                terms.append(None)
                errors[place] = error
        for place, unsized in errors.items():
            node = nodes[place]
            bare = node.operand if isinstance(node, syntax.Transpose) else node
            size = hint(terms, place, bare is not node) if hint and unsized.node is bare else None
            if size and unsized.symbol == "e":
                self.letters.sizes.setdefault(unsized.letter, size)
        if errors:
            self.letters.now.unsized += errors.values()
            raise next(iter(errors.values()))
        return [term for term in terms if term]

    def alike(self, nodes: Sequence[syntax.Node], verb: str) -> list[Term]:
        """The terms, which must have one shape. The number 0 takes any."""
        terms = self.each(nodes, _size_of_others)
        shape = next((term.shape for term in terms if not is_zero(term)), SCALAR)
        for term, node in zip(terms, nodes, strict=True):
            if term.shape != shape and not is_zero(term):
                advice = on_names(term.shape[0], shape[0]) or on_names(term.shape[1], shape[1])
                if SCALAR in (shape, term.shape) and shape == shape[::-1] and term.shape == term.shape[::-1]:
                    advice = " A multiple of the identity is written a eye(n)."
                message = f"{shape_text(term.shape)} cannot be {verb} {shape_text(shape)}.{advice}"
                raise NotationError(message, node.span)
        return [term if term.shape == shape else Zero(*shape) for term in terms]

    def square(self, node: syntax.Node, user: str) -> Term:
        term = self(node)
        if term.shape[0] != term.shape[1]:
            message = f"{user} needs a square matrix, and this is {shape_text(term.shape)}."
            raise NotationError(message, node.span)
        return term

    def scalar(self, node: syntax.Node, user: str, advice: str = "") -> Term:
        term = self(node)
        if term.shape != SCALAR:
            message = f"{user} must be a scalar, and this is {shape_text(term.shape)}.{advice}"
            raise NotationError(message, node.span)
        return term

    def dimension(self, node: syntax.Node) -> Dimension:
        for part in node.terms if isinstance(node, syntax.Sum) else [node]:
            if isinstance(part, syntax.Name) and self.letters.bound(part.text):
                raise NotationError(f"{part.text} is an index here, and a size cannot vary.", part.span)
        return self.scope.dimension(node)

    def quote(self, node: syntax.Node) -> str:
        return self.scope.source.quote(node)

    def doubt(self, node: syntax.Node) -> None:
        """Notes what its writer may have meant otherwise, in a definition or one side of a relation."""
        self.remarks.notes |= dict.fromkeys(self.scope.source.doubts(node))

    def note(self, text: str) -> None:
        self.remarks.notes[text] = None

    def caution(self, text: str) -> None:
        self.remarks.cautions[text] = None

    def need(self, text: str, unless_positive: Term | None = None) -> None:
        if not (unless_positive and is_plainly_positive(unless_positive)):
            self.remarks.needs[text] = None


def on_names(first: Dimension, second: Dimension) -> str:
    is_named = not (isinstance(first, int) and isinstance(second, int))
    differ = first != second and 1 not in (first, second) and is_named
    return f" The dimensions {first} and {second} never match." if differ else ""


def _size_of_others(terms: Sequence[Term | None], _: int, is_row: bool) -> Dimension | None:
    return next((term.shape[is_row] for term in terms if term and term.shape[is_row] != 1), None)
