"""Words that tie one name to another: an eigenvector of S, a mean of the xᵢ, the columns of U."""

import re
from contextlib import suppress
from dataclasses import replace

from pcatheory.derivations.documents.facts import Definition, Quality, Range, Shape, names_in
from pcatheory.derivations.documents.formulas.habits import label_of
from pcatheory.derivations.documents.formulas.names import family_of
from pcatheory.derivations.documents.formulas.qualities import filled, member
from pcatheory.derivations.documents.prose import roles
from pcatheory.derivations.documents.prose.descriptions import Descriptions, Subject
from pcatheory.derivations.documents.prose.phrases import Phrase
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node
from pcatheory.reading.latex.nodes import Bracket, UnreadError

_THE = r"(?:(?:the|an?|its|our|their)\b[a-z ]{0,40}?)?"
_OTHER = r"(?P<other>[NMEX]\d+)"
# A is what the phrase describes, and B the other thing that it names.
_HYPOTHESES = {
    rf"(orthogonal|perpendicular) to {_THE}{_OTHER}": "B^H A = 0",
    rf"(independent of|uncorrelated with) {_THE}{_OTHER}": "Cov(A, B) = 0",
    rf"commut\w+ with {_THE}{_OTHER}": "A B = B A",
    rf"(?<!pseudo )\binverse of {_THE}{_OTHER}": "B^-1 = A",
    rf"(symmetric|positive|definite|unique|principal|psd) square root of {_THE}{_OTHER}": "sqrt(B) = A",
    rf"orthogonal project\w+( matrix)? onto the (column space|range|span)( of the columns)? of {_THE}{_OTHER}": "B (B^H B)^-1 B^H = A",
    rf"(?<!cross )\bcovariance( matrix)? of {_THE}{_OTHER}(?! and)": "Cov(B) = A",
    rf"\b(mean|expectation|expected value)( vector)? of {_THE}{_OTHER}": "E[B] = A",
    r"\b(identity( matrix)?|unit matrix)(?! covariance)\W*(·|$|of)": "I = A",
    r"vector of (all )?ones|all ones (column )?vector|column of ones": "O = A",
    r"\bidentity covariance|\bstandard (normal|gaussian)": "Cov(A) = I",
}
_MOMENTS = {"mean|expectation|expected value": "E[A] = B", "covariance|variance": "Cov(A) = B"}


class Relationships:
    def __init__(self, described: Descriptions) -> None:
        self._described, self._notes, self._context = described, described.notes, described.notes.context
        self._sentence = described.sentence

    def note(self) -> None:
        told = []
        for phrase in self._described.phrases:
            before, subjects = self._sentence.text[: phrase.start], self._described.subjects_of(phrase)
            is_new = any(each.name and self._notes.is_new(each.name) for each in subjects)
            is_free = all(each.name and not self._context.is_tied(each.name) for each in subjects)
            mood = roles.mood(before)
            if mood == "assumes" or (mood != "doubts" and (is_new or (is_free and mood != "concludes"))):
                self._notes.lasts = roles.lifetime(before, self._sentence.text)
                told.append((phrase, subjects))
                with suppress(UnreadError):
                    self._relate(phrase, subjects)
        with suppress(UnreadError):
            self._eigenpairs(told)

    def _node(self, code: str) -> Node:
        subjects = self._described.subjects.get(code)
        start = self._sentence.formulas[code].sides[0]
        return (
            subjects[0].node
            if subjects and not isinstance(start, syntax.Power)
            else self._notes.resolved(start)
        )

    def _is_spelled_out(self, code: str) -> bool:
        """Whether the formula is such as μ = E[x], which says it better than the words do."""
        return any(link.relation in ("=", ":=") for link in self._sentence.formulas[code].links)

    def _relate(self, phrase: Phrase, subjects: list[Subject]) -> None:
        if (
            len(subjects) == 2
            and re.search(r"\bcommut(e|ing)\b(?! with)", phrase.whole)
            and " not " not in phrase.whole
        ):
            self._notes.assume_that("A B = B A", subjects[0].line, A=subjects[0].node, B=subjects[1].node)
        for code in phrase.codes:
            links = self._sentence.formulas[code].links
            for subject in (
                self._described.subjects.get(code, []) if links and links[0].relation == "~" else []
            ):
                self._distribution(subject, links[0].right)
        is_defined = any(map(self._is_spelled_out, phrase.codes)) or re.search(
            r"D\d|·[^·]*defined", self._rest(phrase)
        )
        for subject in subjects:
            self._parts(subject, phrase)
            self._moments(subject, phrase)
            if not is_defined:
                self._mean(subject, phrase)
            for words, text in _HYPOTHESES.items():
                if (found := re.search(words, phrase.whole)) and not (is_defined and text.endswith("= A")):
                    self._state(text, subject, found.groupdict().get("other"))

    def _rest(self, phrase: Phrase) -> str:
        """A display in the sentence that starts with the subject's own name, if there is one."""
        names = {label_of(each.node) for each in self._described.subjects_of(phrase)}
        starts = {
            code: each.start for code, each in self._sentence.formulas.items() if each.links and each.start
        }
        return (
            " ".join(
                f"D{code}"
                for code, start in starts.items()
                if label_of(start) in names and self._is_spelled_out(code)
            )
            .replace("DE", "D")
            .replace("DD", "D")
        )

    def _state(self, text: str, subject: Subject, code: str | None) -> None:
        other = self._node(code) if code else subject.node
        random = [
            each
            for each in names_in(other)
            if "random" in self._context.qualities(each) or each in self._notes.habits.random
        ]
        if text.startswith(("Cov(B", "E[B")) and not (
            random or self._context.last(Definition, label_of(other))
        ):
            if not family_of(other) or text.startswith("Cov"):
                self._notes.doubt(frozenset([subject.name]), "of the data", subject.line, in_words=True)
            return
        if text.endswith("= A") and not self._notes.may_define(
            subject.node, filled(text, subject.line, A=subject.node, B=other)[0].start
        ):
            return
        self._notes.assume_that(text, subject.line, A=subject.node, B=other)
        if text.startswith("Cov(A"):
            self._mark(subject, "random", "independent")

    def _mark(self, subject: Subject, *words: str) -> None:
        for word in words if subject.name else ():
            self._notes.add(Quality(subject.line, subject.name, word))

    def _distribution(self, subject: Subject, law: Node) -> None:
        """N(μ, Σ), or any law that is given as (μ, Σ)."""
        *letters, bracket = law.factors if isinstance(law, syntax.Product) else (law,)
        name = "".join(label_of(each).partition("_")[0] for each in letters)
        self._mark(subject, "random")
        if (
            not isinstance(bracket, Bracket)
            or len(bracket.items) != 2
            or not re.fullmatch("|[C𝓒]?[N𝓝]|Normal|MVN|iid", name)
        ):
            self._notes.doubt(frozenset([subject.name]), "its distribution", subject.line)
            return
        self._mark(subject, "gaussian", *(["complex"] if name[:1] in ("C", "𝓒") else []))
        if subject.name.endswith("_") and re.search("iid|independent", self._sentence.text):
            self._mark(subject, "uncorrelated family", "independent")
        for text, value in zip(_MOMENTS.values(), bracket.items, strict=True):
            self._notes.assume_that(text, subject.line, A=subject.node, B=self._notes.resolved(value))

    def _moments(self, subject: Subject, phrase: Phrase) -> None:
        """Of "with mean μ and covariance Σ". A list of points that are not random has a sample mean."""
        predicate = phrase.whole.partition("·")[2]
        for words, text in _MOMENTS.items():
            found = re.search(
                rf"\b(with|ha[sv]e?|having|and|,) ?[a-zZ\d ]{{0,50}}?\b({words})( vector| matrix| is)? ([NMEX]\d+)",
                predicate,
            )
            if not found or not subject.name or not self._notes.is_vector(subject.name):
                continue
            is_random = "random" in self._context.qualities(subject.name) or not subject.name.endswith("_")
            self._mark(subject, *["random"] * is_random)
            if self._is_spelled_out(found[4]):
                continue
            if is_random:
                self._notes.assume_that(text, subject.line, A=subject.node, B=self._node(found[4]))
            elif text.startswith("E"):
                self._notes.define_mean(self._node(found[4]), subject.name, subject.line)
            else:
                self._notes.doubt(
                    names_in(self._node(found[4])), "their covariance", subject.line, in_words=True
                )

    def _mean(self, subject: Subject, phrase: Phrase) -> None:
        if re.search(
            r"\b(their|sample|empirical) (mean|average|centroid)|(mean|average|centroid) of (the|these|all)",
            phrase.whole,
        ):
            others = [family_of(self._node(code)) for code in re.findall(r"[NM]\d+", phrase.whole)]
            families = [*filter(None, others), *(each.name for each in reversed(self._context.all(Range)))]
            own = [each for each in families if each[0] == subject.name[:1]]
            if subject.name and (own or len(set(families)) == 1) and not subject.name.endswith("_"):
                self._notes.define_mean(subject.node, (own or families)[0], subject.line)
            elif subject.name:
                self._notes.doubt(frozenset([subject.name]), "the mean", subject.line, in_words=True)

    def _parts(self, subject: Subject, phrase: Phrase) -> None:
        """The rows, the columns or the diagonal of a matrix get the name of a family."""
        kinds = r"(?P<part>row|column|diagonal(?= entr| element))s?"
        own = re.search(
            rf"\b{kinds}\b(?! (rank|vector))(?P<words>[a-z ]{{0,60}}?){_OTHER}|(?P<early>[NMX]\d+)[a-z ]{{0,20}} (its|the) (?P<late>row|column|diagonal)",
            phrase.whole,
        )
        if not own or not subject.name:
            return
        part, other = own["part"] or own["late"], self._node(own["other"] or own["early"])
        other = other.operand if isinstance(other, syntax.Transpose) else other
        is_matrix = not subject.name.endswith("_")
        matrix, family = (subject.node, family_of(other)) if is_matrix else (other, subject.name)
        if not family or not isinstance(matrix, syntax.Name) or self._notes.is_vector(matrix.text):
            return
        if self._context.last(Definition, family) or family in self._context.behind([matrix.text]):
            return
        text = {"row": "(B_{i,:})^T = A", "column": "B_{:,i} = A", "diagonal": "B_{i,i} = A"}[part]
        [chain] = filled(text, subject.line, A=member(family, subject.line), B=matrix)
        self._notes.explain(frozenset([family, matrix.text]))
        self._notes.add(Definition(subject.line, family, chain.start, ("i",)))

    def _eigenpairs(self, told: list[tuple[Phrase, list[Subject]]]) -> None:
        """The vectors, the values and the matrix may stand anywhere in the sentence."""
        vectors = [
            each
            for phrase, subjects in told
            if re.search(r"eigenvector|eigenbasis", phrase.own)
            for each in subjects
        ]
        values = [
            each
            for phrase, subjects in told
            if "eigenvalue" in phrase.own and "eigenvector" not in phrase.own
            for each in subjects
        ]
        for phrase, subjects in told:
            if "eigenpair" in phrase.own or "eigenvalue eigenvector" in phrase.own:
                values, vectors = subjects[::2], subjects[1::2]
        vectors, values = ([each for each in found if each.name] for found in (vectors, values))
        matrix = (vectors or values) and self._matrix_of({each.name for each in (*vectors, *values)})
        if not matrix:
            return
        for value in values:
            self._extreme(value, matrix)
        vectors = vectors or [self._some_vector(each) for each in values if self._notes.is_vector(each.name)]
        for vector, value in zip(vectors, values, strict=False) if len(vectors) == len(values) else ():
            is_matrix = not self._notes.is_vector(vector.name)
            if is_matrix == self._notes.is_vector(value.name) or vector.name.endswith(
                "_"
            ) != value.name.endswith("_"):
                continue
            self._notes.assume_that(
                "M V = V L" if is_matrix else "M V = L V", vector.line, M=matrix, V=vector.node, L=value.node
            )
            self._mark(*((value, "diagonal") if is_matrix else (vector, "nonzero")))
            if not is_matrix:
                self._notes.add(Shape(value.line, value.name, "scalar"))

    def _matrix_of(self, others: set[str]) -> Node | None:
        text = self._sentence.text
        found = re.search(rf"eigen\w+(?: [NMX]\d+)?(?: pair)? (?:of|for) {_THE}{_OTHER}", text)
        found = found or re.search(
            rf"{_OTHER} (?:has|have|be [a-zZ\d ]+ with|is [a-zZ\d ]+ with)[a-z ]+eigen", text
        )
        if found:
            return self._node(found["other"])
        matrices = [
            each
            for each in self._described.recent
            if each.name and each.name not in others and not self._notes.is_vector(each.name)
        ]
        return matrices[-1].node if matrices and re.search(r"\b(its|with)\b[a-z ]* eigen", text) else None

    def _extreme(self, value: Subject, matrix: Node) -> None:
        for phrase in self._described.phrases:
            if (
                value in self._described.subjects_of(phrase)
                and not value.name.endswith("_")
                and self._notes.is_vector(value.name)
            ):
                subjects, words = (
                    self._described.subjects_of(phrase),
                    re.findall(
                        r"(?<!second )\b(largest|top|maxim|greatest|leading|smallest|minim|least)", phrase.own
                    ),
                )
                for word in words[subjects.index(value) :][:1] if len(words) == len(subjects) else ():
                    sign = ">=" if word in ("smallest", "minim", "least") else "<="
                    self._notes.assume_that(f"M {sign} L I", value.line, M=matrix, L=value.node)

    def _some_vector(self, value: Subject) -> Subject:
        """An eigenvalue that is named alone still has a vector."""
        name = f"v({value.name.rstrip('_')}){'_' * value.name.endswith('_')}"
        vector = replace(value, node=member(name, value.line), name=name)
        self._notes.add(Shape(value.line, name, "vector"))
        self._mark(vector, "orthonormal family" if name.endswith("_") else "nonzero")
        return vector
