"""Short ways to ask what was made of a document."""

from pcatheory import derivations
from pcatheory.derivations.documents.checking import declarations_in
from pcatheory.derivations.documents.reader import read_document
from pcatheory.reading.documents.latex import latex_pieces


def read(text):
    """Without judging any step."""
    return read_document(latex_pieces(text))


def understood(text):
    return [each.statement for each in declarations_in(read(text))]


def statements(text):
    reading = read(text)
    assert not reading.skipped
    return [step.posed.claim.text for step in reading.steps]


def verdicts(text, format="latex"):
    """By line. A formula that was not read is "skipped"."""
    report = derivations.check(text, format=format)
    return {each.line: "skipped" for each in report.skipped} | {
        step.line: step.verdict for step in report.steps
    }
