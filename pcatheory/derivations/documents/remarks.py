"""What a sentence says that was not assumed, though its author may have meant it to be.

A remark never proves a step. If it would, the step is undecided and not refuted. What is said of a name with
a definition is no remark, and nor is a reason that is given for a display: those are the author's claims.
"""

import re
from collections.abc import Iterable, Sequence

from pcatheory.derivations.documents.descriptions.adjectives import exactly
from pcatheory.derivations.documents.descriptions.subjects import Mention, Subject
from pcatheory.derivations.documents.facts import Context, Definition, Fact, Hypothesis, Quality, Remark
from pcatheory.derivations.documents.formulas.qualities import FORMULAS, OF_FAMILIES
from pcatheory.derivations.documents.labels import member, names_in
from pcatheory.derivations.documents.notes import Notes
from pcatheory.derivations.documents.prose.vocabulary import description_in
from pcatheory.reading.formulas.syntax import Chain, Link, Node
from pcatheory.reading.formulas.writing import written

_MOST_TRIED, _RECENT = 10, 4
_TOO_VAGUE = ("square", "covariance", "normal")


def note_words(mentions: Sequence[Mention], notes: Notes) -> None:
    """A quality that no phrase gave to a name may be meant of any in its sentence, or of a recent one."""
    sentence, context = notes.sentence, notes.context
    told = (each for each in mentions if each.subjects and each.is_told(notes))
    given = {*_TOO_VAGUE, *(word for each in told for word in description_in(each.phrase.own).affirmed)}
    shown = names_in(*(notes.side(side) for each in sentence.formulas.values() for side in each.sides))
    is_generic = re.match(r"\W*(an?|any|every) ", sentence.text)  # as in "a boost is symmetric"
    recent = () if is_generic else dict.fromkeys(notes.memory.subjects[-_RECENT:])
    names = _open(sorted(shown) or recent, context)
    for clause in re.finditer(r"[^,;]+", sentence.text):
        words = [each for each in description_in(clause[0]).affirmed if each not in given]
        for name in names if words and _may_assume(sentence.text[: clause.end()], notes) else ():
            subject = Subject(member(name, sentence.line), name, sentence.line)
            meant = {each for word in words for each in exactly(word, subject, words, notes)}
            if new := sorted((meant & {*FORMULAS, *OF_FAMILIES}) - context.qualities(name)):
                text = f'may mean "{", ".join(new)}" of {name.rstrip("_")}'
                _add([Quality(sentence.line, name, each) for each in new], text, context)


def note_relation(left: Node, link: Link, before: str, notes: Notes) -> None:
    """Of one in the text that was not assumed."""
    right, line = notes.side(link.right), link.span[1]
    chain = Chain(notes.side(left), (Link(link.relation, right, span=link.span),), span=link.span)
    is_read = names_in(chain.start) and link.relation in ("=", "<", "<=", ">", ">=")
    if is_read and _open(names_in(chain), notes.context) and _may_assume(before, notes):
        _add([Hypothesis(line, chain)], f"may be meant to assume {written(chain)}", notes.context)


def _open(names: Iterable[str], context: Context) -> list[str]:
    sizes = context.dimensions()
    return [each for each in names if each not in sizes and not context.last(Definition, each)]


def _may_assume(before: str, notes: Notes) -> bool:
    mood = notes.mood(before)
    is_a_claim = mood in ("reasons", "doubts") or notes.sentence.codes("D")
    return mood in ("assumes", "attaches") or not is_a_claim


def _add(facts: Sequence[Fact], text: str, context: Context) -> None:
    context.facts.append(Remark(facts[0].line, tuple(facts), text))


def near(sides: Sequence[Node], context: Context) -> list[Remark]:
    """Those that could bear on a step, the latest first."""
    names = context.behind(names_in(*sides)) - context.dimensions()
    return [each for each in reversed(context.all(Remark)) if each.subjects & names][:_MOST_TRIED]
