"""The report on a document."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from pcatheory._support.progress import progress_bar
from pcatheory.derivations.citations import cited, lines_in
from pcatheory.derivations.claims import Claim, Relation
from pcatheory.derivations.documents import remarks
from pcatheory.derivations.documents.facts import Function
from pcatheory.derivations.documents.formulas.statements import Entry
from pcatheory.derivations.documents.reader import read_document
from pcatheory.derivations.documents.steps import Found, Misfit, Reading
from pcatheory.derivations.edits import CERTAIN_SLIPS, mending
from pcatheory.derivations.instances.evidence import Evidence
from pcatheory.derivations.kernel.certificates import Theorem
from pcatheory.derivations.needs import is_proved
from pcatheory.derivations.proofs import prove
from pcatheory.derivations.records import Declaration, Skipped, Step
from pcatheory.derivations.report import Report
from pcatheory.derivations.terms.operations import Determinant, number
from pcatheory.derivations.terms.shapes import SCALAR
from pcatheory.derivations.verdicts import judge, with_edit
from pcatheory.reading.documents.pieces import Line, Piece
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError
from pcatheory.reading.formulas.syntax import Node
from pcatheory.reading.formulas.writing import written
from pcatheory.reading.latex.nodes import Unread

_Record = TypeVar("_Record", Step, Declaration, Skipped)


def report_on(pieces: Sequence[Piece], label: str) -> Report:
    """`label` stands beside the progress bar."""
    reading, steps, lemmas = read_document(pieces), list[Step](), list[Theorem]()
    with progress_bar(label) as show:
        for found in reading.steps:
            steps.append(_judged(found, lemmas, reading) if isinstance(found, Found) else _misfit(found))
            show(len(steps), len(reading.steps))
    declarations = sorted(dict.fromkeys(declarations_in(reading)), key=lambda each: each.line)
    skipped = sorted(dict.fromkeys(reading.skipped), key=lambda each: each.line)
    return Report(tuple(map(_placed, steps)), tuple(map(_placed, declarations)), tuple(map(_placed, skipped)))


def _judged(found: Found, lemmas: list[Theorem], reading: Reading) -> Step:
    step = judge(found.posed, lemmas)
    if step.verdict == "undecided" and (lighter := _with_what_it_needs(found.posed.claim)):
        step = judge(replace(found.posed, claim=lighter), lemmas)
    step = replace(step, latex=found.latex)
    # If the step holds with another sign or factor, no hypothesis that was missed is likely to save it.
    is_slip = found.posed.claim.relation.sign == "=" and any(each in step.detail for each in CERTAIN_SLIPS)
    if (
        step.verdict == "refuted"
        and not is_slip
        and (doubts := _saving_remark(found, reading) or found.doubts)
    ):
        detail = f"{'; and '.join(dict.fromkeys(doubts))}. Without that, it fails for:\n{step.detail}"
        step = replace(step, verdict="undecided", detail=detail, needs=[], edit=None)
    return _as_strict(step, found, lemmas) if found.strict else step


def _saving_remark(found: Found, reading: Reading) -> list[str]:
    for remark in remarks.near([found.chain], found.context):
        with suppress(NotationError):
            claim = reading.claim_of(found.context.having(remark.facts), found.chain)
            if is_proved(claim):
                return [f"line {remark.line} {remark.text}, and then it is proved"]
            if claim.relation.sign != "=" and _is_borne_out(claim):
                return [f"line {remark.line} {remark.text}, and then no counterexample is found"]
    return []


def _is_borne_out(claim: Claim) -> bool:
    evidence = Evidence(claim)
    if Evidence.survives(claim):
        evidence.advance()
    return evidence.count > 0 and not evidence.counterexample and evidence.summary()[0]


def _with_what_it_needs(claim: Claim) -> Claim | None:
    """A text may say so much that no example can be built. A proof needs one only of what it cites."""
    theorem = prove(claim, quick=True)
    lines = set(cited(lines_in(theorem.certificate), "assumed", "exists")) if theorem else set()
    kept = tuple(each for each in claim.hypotheses if not each.line or each.line in lines)
    return replace(claim, hypotheses=kept) if theorem and len(kept) < len(claim.hypotheses) else None


def _as_strict(weak: Step, found: Found, lemmas: list[Theorem]) -> Step:
    step = replace(weak, statement=weak.statement.replace(f" {found.strict}= ", f" {found.strict} ", 1))
    if weak.verdict == "proved" and prove(_strictness(found.posed.claim), lemmas):
        note = f"note: the proof shown is of {weak.statement}. A second one shows that it is strict"
        return replace(step, detail=f"{step.detail}\n{note}")
    if weak.verdict in ("proved", "checked"):
        detail = f"{weak.statement} is {weak.verdict}, but it was not shown to be strict"
        return replace(step, verdict="undecided", detail=detail, proof=None)
    return step


def _strictness(claim: Claim) -> Claim:
    """A >= B is strict where A − B is invertible."""
    weak = claim.relation
    gap = weak.left - weak.right
    gap = gap if gap.shape == SCALAR else Determinant(gap)
    return replace(claim, relation=Relation(gap, "!=", number(0), weak.line, weak.condition))


def _misfit(found: Misfit) -> Step:
    detail = f"The shapes do not fit: {found.reason}."
    step = Step(found.line, _text(found.chain), "refuted", detail, latex=found.latex)
    edit = mending(found.chain, found.reread, None) if found.reread else None
    return with_edit(step, edit)


def _text(node: Node) -> str:
    """Of a tree that has not been translated."""
    return (
        written(node).replace("__", "_").replace("eye()", "I").replace("ones()", "𝟏").replace("bars(", "abs(")
    )


def declarations_in(reading: Reading) -> Iterator[Declaration]:
    """A name is shown as the steps had it, or if no step has it, as it stood when it was stated."""

    def key(entry: Entry) -> tuple[str, int]:
        return entry.name or written(entry.statement), entry.statement.span[1]

    in_steps, seen = set(map(key, reading.entries)), set[tuple[int, str]]()
    stated = {key(each): each for each in reading.stated if each.fact and key(each) not in in_steps}
    for entry in (*reading.entries, *stated.values()):
        statement, text = entry.statement, written(entry.statement)
        # Each display has its own letters for the sizes that nothing states.
        gist = (statement.span[1] if entry.fact else 0, _gist(entry) if entry.is_inferred else text)
        if gist not in seen:
            seen.add(gist)
            name = written(next(syntax.children(statement))) if entry.name else None
            yield Declaration(statement.span[1], text, name, entry.shape or None, entry.is_inferred)
    for function in (each for each in reading.tried if isinstance(each, Function)):
        if not isinstance(function.body, Unread):
            head = f"{function.name}({', '.join(map(_text, function.parameters))})"
            yield Declaration(function.line, f"let {head} = {_text(function.body)}", function.name)


def _gist(entry: Entry) -> str:
    """Its name, its kind, and whether it is square."""
    return f"{written(entry.statement).partition('(')[0]} {len(set(entry.shape.split('×')))}"


def _placed(record: _Record) -> _Record:
    line = record.line
    assert isinstance(line, Line)
    return replace(record, line=line.number, file=line.part.file or None, cell=line.part.cell)
