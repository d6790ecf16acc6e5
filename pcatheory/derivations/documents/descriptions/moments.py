"""What words and laws say of a random vector. Of a law, only the mean and the covariance are used."""

import re

from pcatheory.derivations.documents.descriptions.relationships import OTHER, define_mean, has_formula, thing
from pcatheory.derivations.documents.descriptions.subjects import Mention, Subject
from pcatheory.derivations.documents.facts import Definition, Function, Quality, Shape
from pcatheory.derivations.documents.labels import calls_in, head_of, label_of, member, names_in, word_node
from pcatheory.derivations.documents.notes import Notes
from pcatheory.derivations.documents.prose.cues import has
from pcatheory.derivations.documents.prose.phrases import THING
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node
from pcatheory.reading.formulas.words import MOMENTS, plain
from pcatheory.reading.latex.nodes import Bracket

_MEAN, _COVARIANCE = "E[A]", "Cov(A)"
_WORDS = {
    _MEAN: r"(?:means?|expectation|expected value)(?: vectors?)?",
    _COVARIANCE: r"(?<!cross )(?<!noise )(?:covariances?|variance)(?: matrix| matrices)?",
}


def note(mention: Mention, mentions: list[Mention], notes: Notes) -> None:
    phrase = mention.phrase
    for place, subject in enumerate(each for each in mention.subjects if each.name):
        links = notes.sentence.formulas[subject.code].links if subject.code else []
        if links and links[0].relation == "~":
            _law(subject, links[0].right, notes)
        elif found := has(phrase.whole, r"(?:draws?|drawn|samples?|sampled)[a-z ·]* from (X\d+)"):
            _law(subject, notes.sentence.formulas[found[1]].sides[0], notes)
        for moment, words in _WORDS.items():
            if found := has(
                phrase.predicate,
                rf"(?:with|has|have|having|and)\b[^·]{{0,70}}?\b{words} ({THING}((,| and) N\d+)?)",
            ):
                codes = re.findall(THING, found[1])
                if len(codes) >= len(mention.subjects) or not has(phrase.whole, "joint(ly)?"):
                    _has_moment(subject, moment, codes[min(place, len(codes) - 1)], mentions, notes)
            elif not has_formula(subject.name, notes) and (
                owner := _owner(words, place, mention, mentions, notes)
            ):
                _state(moment, owner, subject.node, subject.line, notes)
        if has(phrase.whole, "identity covariance|standard (normal|gaussian)") and notes.is_vector(
            subject.name
        ):
            notes.qualify(subject.name, subject.line, "random", *["mean zero"] * ("standard" in phrase.whole))
            notes.assume_that("Cov(A) = I", subject.line, A=subject.node)


def _owner(words: str, place: int, mention: Mention, mentions: list[Mention], notes: Notes) -> Node | None:
    """The random vector in "Σ is the covariance of x", or in "its covariance Σ"."""
    context, phrase, subjects = notes.context, mention.phrase, mention.subjects
    if found := has(phrase.whole, rf"{words} of {OTHER}(?! and)"):
        owner = thing(found["other"], mentions, notes)
    elif has(phrase.whole, rf"{words} of this \w+") and notes.memory.result:
        owner = notes.memory.result
    elif has(phrase.lead, f"its {words}") or (len(subjects) > 1 and has(phrase.lead, f"their {words}")):
        latest = dict.fromkeys(reversed(notes.memory.subjects))
        others = [each for each in latest if notes.is_vector(each) and each not in {s.name for s in subjects}]
        random = [each for each in latest if "random" in context.qualities(each)]
        vectors = random[:1] if len(subjects) == 1 else others[: len(subjects)][::-1]
        is_found = len(vectors) == len(subjects)
        owner = member(vectors[place], subjects[0].line) if is_found else subjects[0].node
    else:
        return None
    names = context.behind(names_in(owner))
    if any("random" in context.qualities(each) or each in notes.habits.random for each in names):
        return owner
    if not context.last(Definition, subjects[0].name):
        notes.doubt(frozenset([subjects[0].name]), "of the data", subjects[0].line, in_words=True)
    return None


def _has_moment(subject: Subject, moment: str, code: str, mentions: list[Mention], notes: Notes) -> None:
    """Of "with mean μ". A list of points that are not random has a sample mean."""
    name, formula = subject.name, notes.sentence.formulas[code]
    is_random = "random" in notes.context.qualities(name) or not name.endswith("_")
    if not notes.is_vector(name):
        return
    notes.qualify(name, subject.line, *(["random"] if is_random else []))
    sums = [
        part for side in formula.sides for part in syntax.parts(side) if isinstance(part, syntax.Summation)
    ]
    if sums or any(calls_in(side, *MOMENTS) for side in formula.sides):
        return  # the formula says it
    value = thing(code, mentions, notes)
    if is_random:
        _state(moment, subject.node, value, subject.line, notes)
    elif moment == _MEAN:
        define_mean(value, name, subject.line, notes)
    else:
        notes.doubt(names_in(value), "covariance", subject.line, in_words=True)


def _parts_of(law: Node) -> tuple[str, str, tuple[Node, ...]]:
    """The word, the subscript and the arguments of N_d(μ, Σ)."""
    *letters, bracket = law.factors if isinstance(law, syntax.Product) else (law,)
    word, _, size = "".join(map(label_of, letters)).partition("_")
    return plain(word), size, bracket.items if isinstance(bracket, Bracket) else ()


def note_named_law(name: str, law: Node, line: int, notes: Notes) -> bool:
    """False unless it is such as p = N(μ, Σ)."""
    word, _, moments = _parts_of(law)
    if is_named := bool(
        name and word == "N" and len(moments) == 2 and not notes.context.last(Function, word)
    ):
        notes.memory.laws[name] = law
        notes.qualify(head_of(notes.side(moments[1])), line, "semidefinite")
    return is_named


def _law(subject: Subject, law: Node, notes: Notes) -> None:
    """N(μ, Σ), or any law that is given as (μ, Σ)."""
    word, size, moments = _parts_of(notes.memory.laws.get(label_of(law), law))
    name, line = subject.name, subject.line
    notes.qualify(name, line, "random")
    if len(moments) != 2 or not re.fullmatch("|C?N|Normal|MVN|iid", word):
        notes.doubt(frozenset([name]), "its distribution", line)
        return
    if re.fullmatch("[a-zA-Z]|[2-9]", size) and size != "C":
        notes.add(Shape(line, name, "vector", (word_node(size, subject.node.span),)))
    notes.qualify(name, line, "gaussian", *(["complex"] if word == "CN" else []))
    if name.endswith("_") and has(notes.sentence.text, "iid|independent(ly)?"):
        notes.qualify(name, line, "uncorrelated family", "independent")
    if re.search(r", (all |mutually )?independent(ly)?\W*$", notes.sentence.text):
        for other in [each for each in notes.new if isinstance(each, Quality) and each.word == "gaussian"]:
            if other.name != name:
                notes.assume_that("Cov(A, B) = 0", line, A=member(other.name, line, "j"), B=subject.node)
    for moment, value in zip(_WORDS, moments, strict=True):
        _state(moment, subject.node, notes.resolved(value), line, notes)


def _state(moment: str, vector: Node, value: Node, line: int, notes: Notes) -> None:
    """The moments of a plain name are hypotheses. Those of a formula can be worked out, and define a name."""
    definition = notes.context.last(Definition, head_of(vector))
    is_a_row = definition and any(isinstance(each, syntax.Slice) for each in syntax.parts(definition.value))
    is_plain = head_of(vector) and (not definition or (is_a_row and not definition.is_written))
    if not is_plain and head_of(value) and not notes.context.is_tied(head_of(value)):
        notes.define_as(value, moment, line, A=vector)
    elif is_plain or notes.is_new(head_of(vector)):
        notes.assume_that(f"{moment} = B", line, A=vector, B=value)
        is_free = moment == _COVARIANCE and not notes.context.last(Definition, head_of(value))
        notes.qualify(head_of(value) if is_free else "", line, "semidefinite")
