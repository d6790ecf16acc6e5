"""Comments in our own notation, which settle what the prose leaves open."""

import re
from dataclasses import replace

from pcatheory._support.errors import PCAError
from pcatheory.derivations.documents.descriptions.spaces import Space, sizes_in
from pcatheory.derivations.documents.facts import About, Declared, Doubt, Range, Shape, Size
from pcatheory.derivations.documents.labels import head_of, label_of, letter_of
from pcatheory.derivations.documents.notes import Notes
from pcatheory.derivations.notation.kinds import KINDS
from pcatheory.reading.documents.pieces import Comment
from pcatheory.reading.formulas import parse_derivation, syntax
from pcatheory.reading.formulas.syntax import Name, Node
from pcatheory.reading.latex.nodes import UnreadError, span_on

# "let me check this" and "assume the reader knows that x > 0" are no statements.
_STATEMENT = r"let +[^\s,:=]+ *(,[^:=]*)?[:=≔]|assume +(?![a-z]+ [a-z]{3,} )[^=<>≤≥≠⪰≻]*[=<>≤≥≠⪰≻]"


def note(comment: Comment, notes: Notes) -> str:
    """Gives the reason if it is meant as a statement, and cannot be read."""
    text, line = comment.text.strip(), comment.line
    notes.lasts = "document"
    try:
        for statement in parse_derivation(text) if re.match(_STATEMENT, text) else ():
            if isinstance(statement, syntax.Declaration):
                _declare(statement, line, notes)
            else:
                _state(_placed(statement, line), line, notes)
    except (PCAError, UnreadError) as error:
        return f"in the comment, {str(error).splitlines()[0].removeprefix('line 1: ').rstrip('.')}"
    return ""


def _placed(node: Node, line: int, *, splits: bool = True) -> Node:
    """On that line. If it `splits`, the i of x_i becomes a subscript, as it is in LaTeX."""
    node = replace(syntax.mapped(node, lambda child: _placed(child, line, splits=splits)), span=span_on(line))
    if not isinstance(node, Name):
        return node
    stem, _, below = node.text.rpartition("_")
    if splits and stem and below:
        subscript = syntax.Packed(below, span=node.span)
        return syntax.Subscripted(Name(stem, span=node.span), (subscript,), span=node.span)
    return replace(node, spelling=node.text)


def _state(statement: Node, line: int, notes: Notes) -> None:
    resolved = notes.resolved
    if isinstance(statement, syntax.Definition):
        head, value = resolved(statement.name), resolved(statement.value)
        head = head if head_of(head) else Name(label_of(statement.name), span=head.span)
        _forget(head_of(head), notes)
        notes.define(head, value, line, is_written=True)
    elif isinstance(statement, syntax.Assumption):
        link = statement.link
        clause = link.clause and syntax.mapped(link.clause, resolved.limit)
        link = replace(link, right=resolved(link.right), clause=clause)
        notes.assume(syntax.Chain(resolved(statement.left), (link,), span=link.span), line, is_written=True)


def _forget(name: str, notes: Notes) -> None:
    """All but the hypotheses."""
    context = notes.context
    context.drop(
        each for each in context.facts if isinstance(each, About | Declared | Doubt) and name in each.subjects
    )
    context.settled.add(name)


def _declare(node: syntax.Declaration, line: int, notes: Notes) -> None:
    kind = node.kind.text
    if kind not in KINDS:
        raise UnreadError(f"{kind} is not a kind")
    # The sizes are the arguments that the kind's longest form writes in small letters.
    are_sizes = [each.islower() for each in KINDS[kind][0][-1].split(", ")]
    given = [_placed(each, line) for each in node.arguments]
    if kind == "orthonormal" and len(given) == 2 and notes.context.sort(label_of(given[1])) == "matrix":
        are_sizes = [True, False]
    read = [notes.resolved.limit if is_size else notes.resolved for is_size in are_sizes]
    arguments = tuple(reader(each) for reader, each in zip(read, given, strict=False))
    sizes = [each for each, is_size in zip(arguments, are_sizes, strict=False) if is_size]
    if len(arguments) < len(given) or (not given and KINDS[kind][0] != [""]):
        raise UnreadError(f"{kind} takes other arguments")
    names = tuple(_declare_name(each, node, sizes, line, notes) for each in node.names)
    for size in (Name(name, span=span_on(line)) for name in names) if kind == "dimension" else sizes:
        notes.add(Size(line, size))
    if kind != "dimension":
        declaration = syntax.mapped(node, lambda child: _placed(child, line, splits=False))
        declaration = replace(declaration, arguments=arguments, span=span_on(line))
        notes.add(Declared(line, declaration, names, is_written=True))


def _declare_name(head: Node, node: syntax.Declaration, sizes: list[Node], line: int, notes: Notes) -> str:
    kind, last = node.kind.text, _placed(head.last if isinstance(head, syntax.Run) else head, line)
    counts = [each.stop for each in syntax.parts(node.clause or head) if isinstance(each, syntax.Range)]
    counts += last.subscripts if isinstance(head, syntax.Run) and isinstance(last, syntax.Subscripted) else []
    is_indexed = kind in ("eigenpairs", "eigenvalues", "svd") and label_of(last).endswith("_i")
    name = f"{label_of(last).rpartition('_')[0]}_" if counts or is_indexed else label_of(last)
    _forget(name, notes)
    for count in counts:
        notes.add(Range(line, name, _placed(sizes_in(count)[0], line)))
    if KINDS[kind][1]:
        is_column = kind in ("vector", "unit") or (kind == "orthonormal" and len(sizes) == 1)
        shape = sizes[:1] if is_column else [*sizes, *sizes][:2]
        notes.add(Shape(line, name, Space(shape).sort, tuple(shape)))
    elif kind != "dimension":
        notes.add(Shape(line, name, "vector" if letter_of(name).islower() else "matrix", is_hint=True))
    notes.qualify(
        name, line, "complex" if node.is_complex else "real", "random" if node.is_random else "constant"
    )
    return name
