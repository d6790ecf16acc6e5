"""A relation is a definition, a hypothesis or a claim. When in doubt, a display is a claim."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from pcatheory.derivations.documents.facts import INDEX, Definition, Doubt, Function, Quality, Range, names_in
from pcatheory.derivations.documents.formulas.habits import label_of, stem_of
from pcatheory.derivations.documents.formulas.names import application, family_of
from pcatheory.derivations.documents.formulas.qualities import FORMULAS, OF_FAMILIES
from pcatheory.derivations.documents.prose import roles
from pcatheory.derivations.documents.prose.notes import Notes, head_of
from pcatheory.derivations.documents.prose.spaces import sizes_in
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Link, Node
from pcatheory.reading.formulas.writing import written
from pcatheory.reading.latex.nodes import Listing, Unread, UnreadError
from pcatheory.reading.latex.statements import Statement

Role = Literal["assumed", "claimed", "ignored"]
_ASSUMABLE = ("=", "!=", "<", "<=", ">", ">=")
# What the factors are, by the words for the factorization.
_FACTORS = {
    r"\bsvd|singular value dec": ("orthonormal columns", "diagonal, semidefinite", "orthonormal columns"),
    r"eigen ?decompos|spectral|eigenvalue decompos": ("orthonormal columns", "diagonal", ""),
    r"\bqr\b": ("orthonormal columns", "upper"),
}


@dataclass(frozen=True)
class Skipped:
    line: int
    reason: str


class Equations:
    """Notes what the relations of one sentence assume. `skipped` are those that could not be read."""

    def __init__(self, text: str, notes: Notes, fresh: set[str]) -> None:
        self._text, self._notes, self._context, self._fresh = text, notes, notes.context, fresh
        self.skipped: list[Skipped] = []

    def side(self, node: Node) -> Node:
        """Resolved, or else marked as unread."""
        try:
            return self._notes.resolved(node)
        except UnreadError as error:
            letters = node.letters if isinstance(node, Unread) else names_in(node)
            return Unread(
                str(error),
                frozenset(
                    self._notes.habits.spelled(syntax.Name(each, span=node.span)).text for each in letters
                ),
                span=node.span,
            )  # type: ignore[attr-defined]

    def take(self, statement: Statement, before: str, after: str) -> list[bool]:
        """For each of its links, whether it is a claim."""
        links = [each for each in statement.links if each.relation != "∈"]
        mood = roles.of_display(before) if statement.is_shown else roles.mood(before)
        if (
            statement.is_shown
            and re.match(r"\W*(⟹|⟺)", after)
            and roles.mood(before) not in ("concludes", "gives a reason")
        ):
            mood = "explains" if self._is_about_open_names(statement) else mood
        self._notes.lasts = roles.lifetime(before, self._text)
        if not statement.start:
            return [statement.is_shown] * len(links)
        self._count_runs(statement)
        is_assumed = mood == "assumes" or (mood == "attaches" and not statement.is_shown)
        is_assumed |= mood != ("concludes" if statement.is_shown else "doubts") and self._explains(
            statement, mood
        )
        if (
            is_assumed
            and re.match(r"\W*(holds )?for (all|every|any) (\w+ ){0,3}[NM]\d", after)
            and not application(statement.start)
        ):
            self._doubt(statement, "said for all values of something")
        claims, left = list[bool](), statement.start
        for place, link in enumerate(links):
            is_taken = mood != "doubts" and self._defines(
                left, link, before, statement, is_assumed=is_assumed, is_first=not place
            )
            if is_taken and not place:
                is_assumed = False  # what follows a definition is worked out from it
            elif (
                not is_taken
                and (is_assumed or link.relation == "≟")
                and not (place and self._is_worked_out(statement, link))
            ):
                is_taken = self._assume(
                    left, link, statement, is_reported=mood in ("assumes", "attaches") or statement.is_shown
                )
            claims.append(statement.is_shown and not is_taken)
            left = (
                link.right
                if not isinstance(link.right, Unread) or place or link.relation not in ("=", ":=")
                else left
            )
        return claims

    def _is_worked_out(self, statement: Statement, link: Link) -> bool:
        """A chain that runs over several lines is a computation, whatever leads to it."""
        return statement.is_shown and link.span[1] != statement.links[0].span[1]

    def _names(self, statement: Statement) -> frozenset[str]:
        return frozenset(name for each in statement.sides for name in self._names_of(each))

    def _names_of(self, node: Node) -> frozenset[str]:
        side = self.side(node)
        if not isinstance(side, Unread):
            return names_in(side)
        return frozenset(
            name for name in self._context.met | side.letters if name.partition("_")[0] in side.letters
        )

    def _is_open(self, name: str) -> bool:
        """Whether nothing that was understood limits it."""
        limits = self._context.qualities(name) & {*FORMULAS, *OF_FAMILIES} - {
            "nonzero",
            "square",
            "invertible",
        }
        return not self._context.is_tied(name) and (not limits or self._is_obscure(name))

    def _is_obscure(self, name: str) -> bool:
        return any(each.in_words for each in self._context.all(Doubt, name))

    def _is_about_open_names(self, statement: Statement) -> bool:
        return any(self._is_open(each) for each in self._names(statement))

    def _explains(self, statement: Statement, mood: roles.Mood) -> bool:
        """Whether it says what a new or obscure name is, though no word says to assume it."""
        names, sizes = self._names(statement), self._context.dimensions()
        if any(
            isinstance(each, syntax.Call) and each.function == "grad"
            for side in statement.sides
            for each in syntax.parts(side)
        ):
            return False
        if names and names <= sizes:
            return not statement.is_shown and mood != "concludes"
        for name in filter(self._is_open, names - sizes):
            is_unused = name not in self._context.used
            if self._is_obscure(name) or (name not in self._context.met and mood != "concludes"):
                return True
            if (
                is_unused
                and mood not in ("gives a reason", "concludes")
                and (name in self._fresh or statement.is_shown)
            ):
                return True
        return False

    def _count_runs(self, statement: Statement) -> None:
        """In X = [x_1, …, x_n], the x are a family of n."""
        for run in (
            each for side in statement.sides for each in syntax.parts(side) if isinstance(each, syntax.Run)
        ):
            for last in (each for each in syntax.parts(run.last) if isinstance(each, syntax.Subscripted)):
                stem = stem_of(last)
                is_entry = stem and self._context.sort(stem.text) == "vector" and stem.spelling != "bold"
                if stem and not is_entry and not self._context.last(Range, f"{stem.text}_"):
                    size = self._notes.size(sizes_in(last.subscripts[0])[0], statement.line)
                    self._notes.add(Range(statement.line, f"{stem.text}_", size))

    def _defines(
        self, left: Node, link: Link, before: str, statement: Statement, *, is_assumed: bool, is_first: bool
    ) -> bool:
        line, notes, context = link.span[1], self._notes, self._context
        if link.relation not in ("=", ":=", "=:", "≡"):
            return False
        is_said = is_first and bool(
            re.search(r"\b(let|defin\w+|denot\w+|introduc\w+|call|put|set)\b", before)
            and roles.mood(before) == "assumes"
        )
        is_marked = link.relation in (":=", "=:")
        left, right = (link.right, left) if link.relation == "=:" else (left, link.right)
        if self._defines_function(
            left, right, line, is_said=is_said or is_marked, is_first=is_first or is_marked
        ):
            return True
        name, value = self._head(left), self.side(right)
        if not isinstance(value, Unread) and self._factorizes(self.side(left), value, line):
            return True
        if not (is_first or is_marked) or not head_of(name):
            other = self._head(right)
            is_unmet = head_of(other) and head_of(other) not in context.met | self._names_of(left)
            if not is_unmet or not (link.relation == "≡" or not is_first):
                return isinstance(left, syntax.Power) and is_first and self._defines_square(left, value, line)
            name, value, is_marked = other, self.side(left), True
        key, inside = (
            head_of(name),
            context.behind(self._names_of(right if value == self.side(right) else left)),
        )
        if key in inside or (
            not statement.is_shown and not is_assumed and not is_marked and not context.is_fresh(key)
        ):
            return False
        if (
            (is_marked or is_said)
            and not notes.is_new(key)
            and (context.last(Definition, key) or re.search(r"\b(let|defin)", before) or is_marked)
        ) and (context.last(Definition, key) or key in context.used):
            notes.introduce(key)
        has_new_names = any(
            context.is_fresh(each) and each not in context.dimensions() and notes.is_new(each)
            for each in inside
        )
        if not (
            is_marked
            or is_assumed
            or has_new_names
            or (context.is_fresh(key) and (inside or notes.is_new(key) or not context.qualities(key)))
        ):
            return False
        if isinstance(value, Unread):
            context.met.add(key)
            self.skipped.append(Skipped(line, value.reason))
            notes.doubt(frozenset([key]), "its definition", line)
        elif notes.may_define(name, value):
            notes.define(name, value, line)
        else:
            notes.assume(
                syntax.Chain(name, (replace(link, relation="=", right=value),), span=link.span), line
            )
        return True

    def _head(self, node: Node) -> Node:
        """What is being defined is a name, even if it could be read as something else."""
        side, stem = self.side(node), stem_of(node)
        is_entry = isinstance(side, syntax.Subscripted) and not family_of(side)
        is_conjugate = (
            isinstance(side, syntax.Call)
            and side.function == "conj"
            and self._context.is_fresh(min(names_in(side)))
        )
        if stem and (
            is_conjugate
            or (side.spelling == "constant")
            or (is_entry and label_of(node)[-1].isdecimal() and self._context.is_fresh(stem.text))
        ):
            return syntax.Name(label_of(node), span=node.span)
        return side

    def _defines_square(self, left: syntax.Power, value: Node, line: int) -> bool:
        """σ² = … says what σ is."""
        name = label_of(left.base)
        if written(left.exponent) != "2" or not name.startswith(("σ", "s", "τ")) or isinstance(value, Unread):
            return False
        base = self.side(left.base)
        if not self._context.is_fresh(head_of(base)) or not self._notes.may_define(base, value):
            return False
        self._notes.define(base, syntax.Call("sqrt", (value,), span=value.span), line)
        return True

    def _defines_function(self, left: Node, right: Node, line: int, *, is_said: bool, is_first: bool) -> bool:
        found, context = application(left), self._context
        if isinstance(left, syntax.Call) and not found and is_said and all(map(stem_of, left.arguments)):
            return not any(
                context.knows(label_of(each)) for each in left.arguments
            )  # it recalls what Cov means
        if (
            not found
            or not is_first
            or not all(stem_of(each) or written(each).endswith("^2") for each in found[1])
        ):
            return False
        name, parameters = found
        is_built_in = name.startswith(("norm", "inner", "·"))
        is_defined = (
            context.last(Function, name)
            or (context.sort(name) == "matrix"
            and context.is_tied(name))
            or name == "E"
        )
        if is_built_in:
            is_product = re.search(
                "inner product|dot product|scalar product|norm|interval|minkowski", self._text
            )
            is_first_use = (
                is_product
                and not name.startswith("norm")
                and not any(map(context.is_tied, map(label_of, parameters)))
                and re.search(r"(product|form)( \w+){0,6}:? ?(is|by|as|be)?\W* [A-Z]\d", self._text)
            )
            if not (is_said or (is_first_use and not is_defined and name not in context.met)) or len(
                set(parameters)
            ) < len(parameters):
                return False
            if not set(map(label_of, parameters)) <= {label_of(each) for each in syntax.parts(right)}:
                return False
        elif is_defined and not is_said:
            return False
        context.drop(context.all(Function, name))
        body = self.side(right)
        if isinstance(body, Unread):
            self.skipped.append(Skipped(line, body.reason))
        else:
            context.met.add(name)
            self._notes.explain(frozenset([name]))
            self._notes.add(Function(line, name, tuple(map(self.side, parameters)), body))
        return True

    def _factorizes(self, left: Node, right: Node, line: int) -> bool:
        """Whether the right is a product of matrices that have not been used, as in AᵀB = UΣVᵀ."""
        factors = right.factors if isinstance(right, syntax.Product) else ()
        names = [
            label_of(
                each.operand
                if isinstance(each, syntax.Transpose)
                else each.base
                if isinstance(each, syntax.Power)
                else each
            )
            for each in factors
        ]
        if not names or not all(
            name and not self._notes.is_vector(name) and self._context.is_fresh(name) for name in names
        ):
            return False
        if (
            isinstance(left, Unread)
            or not names_in(left)
            or self._context.behind(names_in(left)) & set(names)
        ):
            return False
        for words, qualities in _FACTORS.items():
            for name, listed in (
                zip(names, qualities, strict=False)
                if re.search(words, self._text) and len(names) == len(qualities)
                else ()
            ):
                known = self._context.qualities(name)
                for word in filter(None, listed.split(", ")):
                    if word not in known and not known & {"definite", "invertible", "orthogonal"} - {
                        "definite" * (word == "diagonal")
                    }:
                        self._notes.add(
                            Quality(
                                line,
                                name,
                                "orthogonal"
                                if "eigen" in words and word[0] == "o" and "orthonormal columns" not in known
                                else word,
                            )
                        )
        self._notes.explain(frozenset(names))
        if self._notes.may_define(left, right):
            self._notes.add(Definition(line, head_of(left), right))
        else:
            self._notes.assume_that("A = B", line, A=left, B=right)
        return True

    def _assume(self, left: Node, link: Link, statement: Statement, *, is_reported: bool) -> bool:
        line, right = link.span[1], self.side(link.right)
        relation = "=" if link.relation in ("≟", "≡", ":=", "=:") else link.relation
        for item in left.items if isinstance(left, Listing) else [left]:
            side = self.side(item)
            if relation == "⊥" and not isinstance(side, Unread) and not isinstance(right, Unread):
                is_random = any("random" in self._context.qualities(each) for each in names_in(side))
                self._notes.assume_that("Cov(A, B) = 0" if is_random else "A^H B = 0", line, A=side, B=right)
                continue
            reasons = [each.reason for each in (side, right) if isinstance(each, Unread)]
            reasons += [link.spelling] if relation not in _ASSUMABLE else []
            if (
                not reasons
                and names_in(side, right)
                and not any(each.spelling == INDEX for each in (side, right))
            ):
                self._relation(side, replace(link, relation=relation, right=right), line)
            elif (
                reasons
                and is_reported
                and (relation in _ASSUMABLE or statement.is_shown)
                and not _is_ones(statement)
            ):
                self.skipped.append(Skipped(line, reasons[0]))
                self._doubt(statement, "a hypothesis")
        return True

    def _relation(self, left: Node, link: Link, line: int) -> None:
        """Some hypotheses are qualities, which the search for examples handles better."""
        relation, right = link.relation, link.right
        if relation in ("<", "<=") and isinstance(left, syntax.Number):
            left, relation, right = right, relation.replace("<", ">"), left
        name, text = head_of(left), f"{relation} {written(right)}"
        word = {"> 0": "definite", ">= 0": "semidefinite", "!= 0": "nonzero"}.get(text)
        if name and word and not name.endswith("_") and name not in self._context.dimensions():
            self._notes.add(Quality(line, name, word))
        else:
            self._notes.assume(
                syntax.Chain(left, (replace(link, relation=relation, right=right),), span=link.span), line
            )

    def _doubt(self, statement: Statement, text: str) -> None:
        self._notes.doubt(self._names(statement), text, statement.line)


def _is_ones(statement: Statement) -> bool:
    return bool(statement.start and label_of(statement.start)[:1] in ("𝟏", "𝟙"))


def conditions_in(statement: Statement, notes: Notes) -> Iterator[Node]:
    """Of i ≠ j, of 1 ≤ i ≤ k, or of i = 1, …, k, which comes as i ≤ k."""
    start, end = statement.sides[0], statement.sides[-1]
    end = next((each for each in syntax.parts(end) if isinstance(each, syntax.Run)), end)
    for letter in start.items if isinstance(start, Listing) else [start]:
        links = statement.links
        if isinstance(end, syntax.Run):
            index = syntax.Name(label_of(letter), span=letter.span, spelling=INDEX)
            ends = [(">=", end.first[0])] * (written(end.first[0]) != "1") + [("<=", end.last)]
            yield from (
                syntax.Chain(index, (Link(sign, notes.resolved.limit(limit), span=end.span),), span=end.span)
                for sign, limit in ends
            )
        elif all(each.relation in _ASSUMABLE for each in links) and not any(
            isinstance(each, Unread | Listing) for each in statement.sides[1:]
        ):
            yield notes.resolved.limit(syntax.Chain(letter, tuple(links), span=letter.span))
