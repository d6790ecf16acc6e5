"""What stands in square brackets or in diag: entries, blocks, and lists with dots."""

from pcatheory.derivations.constructions.arrays import block_diagonal, diagonal, from_rows
from pcatheory.derivations.constructions.measures import total_size
from pcatheory.derivations.constructions.runs import Run, run_through
from pcatheory.derivations.notation.reader import Reader
from pcatheory.derivations.terms.operations import Term, Written
from pcatheory.derivations.terms.shapes import SCALAR, shape_text
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError

_PER_LINE = 4


def matrix(read: Reader, node: syntax.Matrix) -> Term:
    entries, width = [entry for row in node.rows for entry in row], len(node.rows[0])
    if len(entries) == 1 and isinstance(entries[0], syntax.Run):
        return _row(read, entries[0]) if node.spelling == "rows" else read(entries[0])
    if node.spelling == "list" and len(entries) == 1:
        message = "square brackets make a list, with commas between its entries. Group with round ones."
        if "E" in read.scope:
            message += " The text declares E, so E[x] is no expectation in it."
        raise NotationError(message, node.span)
    total_size(max(len(node.rows), width))
    terms = read.each(entries)
    for term, entry in zip(terms, entries, strict=True):
        if isinstance(entry, syntax.Run):
            raise NotationError("dots cannot stand in one row of several. Use a list as a block.", entry.span)
        if term.shape != SCALAR and node.spelling != "rows":
            message = (
                f"an entry must be a scalar, and this is {shape_text(term.shape)}. "
                "Blocks side by side are [[A, B]], and one above the other [[A], [B]]."
            )
            raise NotationError(message, entry.span)
    return _paid_for(read, from_rows([terms[start : start + width] for start in range(0, len(terms), width)]))


def _paid_for(read: Reader, term: Term) -> Term:
    """Blocks whose sizes are numbers are put in place one row and one column at a time."""
    if not isinstance(term, Written):
        read.scope.spend(_PER_LINE * sum(size for size in term.shape if isinstance(size, int)))
    return term


def _row(read: Reader, node: syntax.Run) -> Term:
    items = run(read, node)
    if items.item.shape[1] != 1:
        raise NotationError("only scalars and columns can stand side by side with dots.", node.span)
    return items.matrix().transpose() if items.item.shape == SCALAR else items.matrix()


def run(read: Reader, node: syntax.Run) -> Run:
    total_size(len(node.first))
    *first, last = read.each([*node.first, node.last])
    return run_through(first, last)


def diag(read: Reader, node: syntax.Call) -> Term:
    first = node.arguments[0]
    if isinstance(first, syntax.Run):
        return run(read, first).diagonal()
    if len(node.arguments) > 1:
        read.scope.spend(len(node.arguments) ** 2)
        return _paid_for(read, block_diagonal(read.each(node.arguments)))
    term = read(first)
    if 1 not in term.shape:
        read.caution("diag of a square matrix is the column of its diagonal, and diag(diag(A)) is a matrix")
    return diagonal(term)
