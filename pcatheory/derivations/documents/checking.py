"""The report on a document."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from pcatheory._support.progress import progress_bar
from pcatheory.derivations import records
from pcatheory.derivations.claims import Claim, Relation
from pcatheory.derivations.documents.formulas.translation import Entry
from pcatheory.derivations.documents.reader import Reading, read_document
from pcatheory.derivations.documents.steps import Found, Misfit
from pcatheory.derivations.edits import mending
from pcatheory.derivations.kernel.certificates import Theorem
from pcatheory.derivations.proofs import prove
from pcatheory.derivations.records import Declaration, Step
from pcatheory.derivations.report import Report
from pcatheory.derivations.terms.operations import Determinant, number
from pcatheory.derivations.verdicts import judge, with_edit
from pcatheory.reading.documents.pieces import Line, Piece
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.writing import written

_Record = TypeVar("_Record", Step, Declaration, records.Skipped)


def report_on(pieces: Sequence[Piece], label: str) -> Report:
    """`label` stands beside the progress bar."""
    reading, steps, lemmas = read_document(pieces), list[Step](), list[Theorem]()
    with progress_bar(label) as show:
        for found in reading.steps:
            steps.append(_judged(found, lemmas) if isinstance(found, Found) else _misfit(found))
            show(len(steps), len(reading.steps))
    skipped = (
        records.Skipped(each.line, each.reason)
        for each in sorted(set(reading.skipped), key=lambda each: (each.line, each.reason))
    )
    declarations = sorted(dict.fromkeys(_declarations(reading)), key=lambda each: each.line)
    return Report(tuple(map(_placed, steps)), tuple(map(_placed, declarations)), tuple(map(_placed, skipped)))


def _judged(found: Found, lemmas: list[Theorem]) -> Step:
    step = replace(judge(found.posed, lemmas), latex=found.latex)
    if step.verdict == "refuted" and found.doubts:
        detail = f"{'; and '.join(found.doubts)}. Without that, it fails for:\n{step.detail}"
        step = replace(step, verdict="undecided", detail=detail, needs=[], edit=None)
    if not found.strict:
        return step
    weak, step = (
        step.statement,
        replace(step, statement=step.statement.replace(f" {found.strict}= ", f" {found.strict} ", 1)),
    )
    if step.verdict == "proved" and prove(_strictness(found.posed.claim), lemmas):
        return replace(
            step,
            detail=f"{step.detail}\nnote: the proof shown is of {weak}. A second one shows that it is strict",
        )
    if step.verdict in ("proved", "checked"):
        return replace(
            step,
            verdict="undecided",
            detail=f"{weak} is {step.verdict}, but it was not shown to be strict",
            proof=None,
        )
    return step


def _strictness(claim: Claim) -> Claim:
    """A >= B is strict where A − B is invertible."""
    weak = claim.relation
    gap = weak.left - weak.right
    return replace(
        claim,
        relation=Relation(
            gap if gap.shape == (1, 1) else Determinant(gap), "!=", number(0), weak.line, weak.condition
        ),
    )


def _misfit(found: Misfit) -> Step:
    statement = written(found.chain)
    step = Step(
        found.line, statement, "refuted", f"The shapes do not fit: {found.reason}.", latex=found.latex or None
    )
    return with_edit(step, mending(found.chain, found.reread, None) if found.reread else None)


def _declarations(reading: Reading) -> Iterator[Declaration]:
    """A name is shown as the steps had it. Only one that no step has is shown as it stood when it was stated."""
    in_steps = {(each.name, each.statement.span[1]) for each in reading.entries}
    latest = {(each.name or written(each.statement), each.statement.span[1]): each for each in reading.unused}
    unused = [
        each for key, each in latest.items() if key not in in_steps and (each.fact or not each.is_inferred)
    ]
    seen = set()
    for entry in (*reading.entries, *unused):
        if entry.fact or (written(entry.statement) not in seen):
            seen.add(written(entry.statement))
            yield _declaration(entry)
    for function in reading.functions:
        head = f"{function.name}({', '.join(map(written, function.parameters))})"
        yield Declaration(function.line, f"let {head} = {written(function.body)}", function.name)


def _declaration(entry: Entry) -> Declaration:
    statement = entry.statement
    name = (
        written(statement.name if isinstance(statement, syntax.Definition) else statement.names[0])
        if not isinstance(statement, syntax.Assumption)
        else None
    )
    return Declaration(statement.span[1], written(statement), name, entry.shape or None, entry.is_inferred)


def _placed(record: _Record) -> _Record:
    line = record.line
    assert isinstance(line, Line)
    return replace(record, line=line.number, file=line.part.file or None, cell=line.part.cell)
