"""The qualities that a phrase gives. A word may mean one thing of a vector, and another of a matrix."""

import re
from itertools import combinations

from pcatheory.derivations.documents.descriptions.spaces import sizes_in, space_of
from pcatheory.derivations.documents.descriptions.subjects import Mention, Subject
from pcatheory.derivations.documents.facts import Quality, Shape, Size
from pcatheory.derivations.documents.formulas.qualities import FORMULAS
from pcatheory.derivations.documents.labels import calls_in, label_of, names_in
from pcatheory.derivations.documents.notes import Notes
from pcatheory.derivations.documents.prose.cues import has
from pcatheory.derivations.documents.prose.vocabulary import description_in, sort_in

_SIGNS = {"positive": "definite", "nonnegative": "semidefinite"}
_OF_A_FAMILY = {
    "orthonormal": ["orthonormal family"],
    "orthogonal": ["orthogonal family"],
    "centered": ["centered family"],
    "independent": ["uncorrelated family", "independent"],
    "decreasing": ["decreasing"],
    "increasing": ["increasing"],
}
_OF_ANYTHING = ("nonzero", "real", "complex", "random", "constant", "gaussian", "independent")
_OF_A_PAIR = {"orthonormal": "A^H B = 0", "orthogonal": "A^H B = 0", "independent": "Cov(A, B) = 0"}


def note(mention: Mention, notes: Notes) -> None:
    context, own = notes.context, mention.phrase.own
    if mention.mood == "doubts" and not mention.words:
        return
    affirmed, denied, obscure = description_in(own)
    for subject in (each for each in mention.subjects if each.name):
        name, line = subject.name, subject.line
        if (noun := sort_in(own)) and not context.sort(name):
            notes.add(Shape(line, name, noun[0], is_hint=noun[1] or not notes.is_new(name)))
        is_rank_read = mention.is_told(notes) and _is_rank_read(subject, mention, notes)
        if obscure and notes.is_new(name) and not (is_rank_read and obscure == "rank"):
            notes.doubt(frozenset([name]), obscure, line, in_words=True)
        gone = {each for word in denied for each in exactly(word, subject, denied, notes)}
        context.drop(each for each in context.all(Quality, name) if each.word in gone)
    words = mention.words + (affirmed if mention.is_told(notes) else [])
    for subject in mention.subjects:
        if "square" in words and len(set(_sizes(subject.name, notes))) == 2:
            rows, columns = [each.sizes for each in context.all(Shape, subject.name) if each.sizes][-1]
            notes.define_as(columns, "A", subject.line, A=rows)
        for word in (each for vague in words for each in exactly(vague, subject, words, notes)):
            if word == "constant" and not subject.code and "random" in context.qualities(subject.name):
                continue  # as in "the error is a fixed multiple of …"
            notes.qualify(subject.name, subject.line, word)
            if not subject.name and word in FORMULAS and names_in(subject.node):
                notes.assume_that(FORMULAS[word], subject.line, A=subject.node)
    vectors = [each for each in mention.subjects if each.name and notes.is_vector(each.name)]
    for first, second in combinations(vectors, 2):
        for text in {_OF_A_PAIR[word] for word in words if word in _OF_A_PAIR}:
            notes.assume_that(text, second.line, A=first.node, B=second.node)


def _sizes(name: str, notes: Notes) -> tuple[str, str]:
    """The labels of a matrix's stated sizes, which are empty if there are none."""
    stated = [each.sizes for each in notes.context.all(Shape, name) if len(each.sizes) == 2] if name else []
    rows, columns = (label_of(each) or repr(each) for each in stated[-1]) if stated else ("", "")
    return rows, columns


def _is_rank_read(subject: Subject, mention: Mention, notes: Notes) -> bool:
    """ "Of rank p" is understood if p is one of the sizes."""
    found = re.search(r"rank ([NER]\d+)", mention.phrase.whole)
    rank = label_of(notes.sentence.formulas[found[1]].sides[0]) if found else ""
    rows, columns = _sizes(subject.name, notes)
    if rank and rank in (rows, columns):
        notes.qualify(
            subject.name, subject.line, "independent columns" if rank == columns else "independent rows"
        )
    return bool(rank) and rank in (rows, columns)


def exactly(word: str, subject: Subject, words: list[str], notes: Notes) -> list[str]:
    """The qualities that a word gives this subject. `words` are all that the phrase has."""
    names = [subject.name] if subject.name else names_in(subject.node)
    known = {*words, *notes.context.qualities(subject.name)}
    if not all(map(notes.is_vector, names)):
        return _of_a_matrix(word, subject, known, notes)
    is_family = subject.name.endswith("_")
    if word == "centered" and ("random" in known or not is_family):
        is_data = "random" not in known and has(notes.sentence.text, r"cent\w+|sums? to")
        return ["centered columns"] if is_data else ["mean zero", "random"]
    if is_family and word in _OF_A_FAMILY:
        return _OF_A_FAMILY[word]
    if word == "normal":
        return ["random", "gaussian"]
    if word in _SIGNS:
        return [] if notes.context.sort(subject.name) == "vector" else [_SIGNS[word]]
    return ["unit"] if word in ("unit", "orthonormal") else [word] if word in _OF_ANYTHING else []


def _of_a_matrix(word: str, subject: Subject, known: set[str], notes: Notes) -> list[str]:
    rows, columns = _sizes(subject.name, notes)
    is_oblong = rows != columns
    in_columns = notes.habits.has_samples_in_columns or (columns in ("n", "N") and rows in ("d", "D", "p"))
    match word:
        case "square" if is_oblong:
            return []  # it is said of the sizes
        case "isometry" | "orthonormal" | "orthogonal" if is_oblong or word != "orthogonal":
            return ["orthonormal columns"]
        case "rotation":
            return ["orthogonal"] if "orthogonal" in known else ["orthogonal", "proper"]
        case "injective":
            return ["independent columns"]
        case "full rank" if rows and not is_oblong:
            return ["invertible"]
        case "full rank":
            return ["independent rows" if in_columns else "independent columns"]
        case "centered":
            return ["centered rows" if in_columns else "centered columns"]
        case "positive" | "nonnegative" if known & {"diagonal", "symmetric", "hermitian"}:
            return [_SIGNS[word]]
        case "positive" if known & {"upper", "lower"}:
            return ["positive diagonal"]
        case "decreasing" | "increasing" if "diagonal" in known or _is_written_as_diagonal(subject, notes):
            return [f"{word} diagonal"]
        case "covariance" | "unit trace" if not is_oblong:
            return ["semidefinite"] if word == "covariance" else ["semidefinite", word]
    is_understood = word in FORMULAS and word != "unit"
    return [word] if word in _OF_ANYTHING or is_understood else []


def _is_written_as_diagonal(subject: Subject, notes: Notes) -> bool:
    formula = notes.sentence.formulas.get(subject.code)
    return bool(formula and formula.sides[-1] in calls_in(formula.sides[-1], "diag"))


def note_defaults(notes: Notes) -> None:
    """Of "all matrices are n × n" and "everything lives in ℝᵈ"."""
    sentence = notes.sentence
    things = r"all (?:\w+ )?(?:matrices|vectors)|everything|(?:densities|distributions|gaussians) on"
    if found := has(sentence.text, rf"(?:{things})[a-z ]{{0,40}}([ZS]\d+)"):
        formula = sentence.formulas[found[1]]
        space = space_of(formula.sides[0], formula.sources[0])
        size = (space.sizes if space else sizes_in(formula.sides[0]))[:1]
        for each in size:
            notes.add(Size(formula.line, notes.size(each, formula.line), is_default=True))
