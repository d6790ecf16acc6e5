"""Comments in our own notation, which settle what the prose leaves open."""

import re
from dataclasses import replace

from pcatheory._support.errors import PCAError
from pcatheory.derivations.documents.facts import Declared, Definition, Doubt, Quality, Range, Shape
from pcatheory.derivations.documents.formulas.labels import head_of, label_of
from pcatheory.derivations.documents.notes import Notes
from pcatheory.derivations.notation.kinds import KINDS
from pcatheory.reading.documents.pieces import Comment
from pcatheory.reading.formulas import parse_derivation, syntax
from pcatheory.reading.formulas.syntax import Name, Node
from pcatheory.reading.latex.nodes import UnreadError, span_on

# "let me check this" is no statement.


def note(comment: Comment, notes: Notes) -> str:
    """Gives the reason if it is meant as a statement, and cannot be read."""
    text = comment.text.strip()
    if not re.match(r"let +[^\s,:=]+ *(,[^:=]*)?[:=≔]|assume +(?![a-z]{3,} )[^=<>≤≥≠⪰≻]*[=<>≤≥≠⪰≻]", text):
        return ""
    notes.lasts = "document"
    try:
        for statement in parse_derivation(text):
            _note(_placed(statement, comment.line), notes, comment.line)
    except (PCAError, UnreadError) as error:
        return f"in the comment, {re.sub(r'^line 1: ', '', str(error).splitlines()[0]).rstrip('.')}"
    return ""


def _placed(node: Node, line: int) -> Node:
    """As LaTeX would have it: the i of x_i is a subscript, and no part of a name."""
    node = replace(syntax.mapped(node, lambda child: _placed(child, line)), span=span_on(line))
    stem, _, below = node.text.rpartition("_") if isinstance(node, Name) else ("", "", "")
    if stem and below and node.spelling != "inner_product":
        return syntax.Subscripted(
            Name(stem, span=node.span), (syntax.Packed(below, span=node.span),), span=node.span
        )
    return replace(node, spelling=node.text) if isinstance(node, Name) else node


def _note(statement: Node, notes: Notes, line: int) -> None:
    resolved = notes.resolved
    match statement:
        case syntax.Declaration():
            _declare(statement, notes, line)
        case syntax.Definition(name, value):
            head, value = resolved(name), resolved(value)
            head = head if head_of(head) else Name(label_of(name), span=name.span)
            notes.context.drop(
                each
                for kind in (Definition, Declared, Quality)
                for each in notes.context.all(kind, head_of(head))
            )
            notes.define(head, value, line, is_written=True)
        case syntax.Assumption(left, link):
            clause = link.clause and replace(
                link.clause, conditions=tuple(map(resolved.limit, link.clause.conditions))
            )
            link = replace(link, right=resolved(link.right), clause=clause)
            notes.assume(syntax.Chain(resolved(left), (link,), span=link.span), line, is_written=True)


def _declare(node: syntax.Declaration, notes: Notes, line: int) -> None:
    kind, context = node.kind.text, notes.context
    is_family = bool(node.clause) or kind in ("eigenpairs", "eigenvalues")
    heads = [each.last if isinstance(each, syntax.Run) else each for each in node.names]
    is_family |= kind == "svd" and all(label_of(each).endswith("_i") for each in heads)
    names = [
        label_of(head).rpartition("_")[0] + "_" if is_family or head is not each else label_of(head)
        for head, each in zip(heads, node.names, strict=True)
    ]
    is_sized = kind not in KINDS or KINDS[kind][1]
    arguments = tuple(
        notes.resolved.limit(each)
        if (is_sized and place < 2 and not label_of(each).isupper()) or (is_sized and not place)
        else notes.resolved(each)
        for place, each in enumerate(node.arguments)
    )

    def whole(part: Node) -> Node:
        return (
            Name(label_of(part), span=part.span, spelling=label_of(part))
            if label_of(part)
            else syntax.mapped(part, whole)
        )

    declaration = replace(node, names=tuple(map(whole, node.names)), arguments=arguments)  # type: ignore[arg-type]
    for name, each in zip(names, node.names, strict=True):
        context.drop(
            fact
            for sort in (Shape, Range, Quality, Definition, Declared, Doubt)
            for fact in context.all(sort, name)
        )
        context.settled.add(name)
        sizes = (
            [each.last.subscripts[0]]
            if isinstance(each, syntax.Run) and isinstance(each.last, syntax.Subscripted)
            else []
        )
        sizes += (
            [item.stop for item in node.clause.conditions if isinstance(item, syntax.Range)]
            if node.clause
            else []
        )
        for size in sizes[:1]:
            notes.add(
                Range(
                    line, name, Name(size.text, span=size.span) if isinstance(size, syntax.Packed) else size
                )
            )
        for word in ["complex" if node.is_complex else "real", "random" if node.is_random else "constant"]:
            notes.add(Quality(line, name, word))
    notes.add(Declared(line, declaration, tuple(names), is_written=True))
