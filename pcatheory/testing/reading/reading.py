"""How an implementation is called and understood."""

import re
from dataclasses import dataclass, replace

from pcatheory.testing.calling.arguments import FORM, TABLE, takes_count
from pcatheory.testing.calling.calls import Call
from pcatheory.testing.causes import formulas
from pcatheory.testing.causes.formulas import Formula
from pcatheory.testing.options import Options, Shape
from pcatheory.testing.problems import suite
from pcatheory.testing.reading.parts import Part


@dataclass(frozen=True)
class Reading:
    """The `parts` of the answer that the `call` leaves. `options` are those under which they are judged.

    Those differ from the user's if the implementation standardizes in another way. `settings` are its own
    attributes that are True or False, such as `whiten`. `unread` are the methods for which no arguments were
    found, and `aside` the arrays that are no part of the answer. It `is_assumed` if no part could be read.
    """

    call: Call
    parts: tuple[Part, ...]
    options: Options
    settings: dict[str, bool]
    unread: tuple[str, ...] = ()
    aside: tuple[str, ...] = ()
    is_assumed: bool = False

    @property
    def takes_count(self) -> bool:
        return bool(self.call.count) or any(takes_count(part.output.way) for part in self.parts)

    @property
    def shapes(self) -> tuple[Shape, ...]:
        return suite.shapes_for(self.options, self.call.fixed)

    def first(self, role: str) -> Part | None:
        return next((part for part in self.parts if part.role == role), None)

    def conventions(self, asked: Options) -> dict[str, "Reading"]:
        """Each in words, with a reading whose first part does not allow for it."""
        found = {}
        if self.options.scaling != asked.scaling:
            found[self._scaling_text(asked)] = replace(self._about(self.parts[0]), options=asked)
        for part in self.parts:
            for turn in (turn for turn in part.turns if turn.is_convention):
                turns = tuple(each for each in part.turns if each is not turn)
                found.setdefault(turn.text, self._about(replace(part, turns=turns)))
            if part.size is not (expected := self._expected(part)):
                found.setdefault(part.size.text, self._about(replace(part, size=expected)))
        return found

    def without_conventions(self, asked: Options) -> "Reading":
        def plain(part: Part) -> Part:
            turns = tuple(turn for turn in part.turns if not turn.is_convention)
            return replace(part, size=self._expected(part), turns=turns)

        return replace(self, parts=tuple(map(plain, self.parts)), options=asked)

    def _about(self, part: Part) -> "Reading":
        """Eigenvalues and axes are shown together, unless the other would fail first."""
        other = self.first({"eigenvalues": "axes", "axes": "eigenvalues"}.get(part.role, ""))
        return replace(self, parts=(part, other) if other and other.is_right else (part,))

    def _expected(self, part: Part) -> Formula:
        """One part of each role should be plain. The others may be anything that their names allow."""
        if part.role == "scores" and self.settings.get("whiten"):
            return part.size
        if part is self.first(part.role) and part.size.is_convention:
            return formulas.SIZES[part.role][0]
        is_ratio = part.size is formulas.PERCENT and "ratio" in part.output.name
        return formulas.SHARES if is_ratio else part.size

    def _scaling_text(self, asked: Options) -> str:
        values = self.first("eigenvalues")
        is_usual = self.options.scaling == asked.ddof and not (values and "samples" in values.size.source)
        word = "sample" if self.options.scaling else "population"
        advice = "standardize=True" if is_usual else f'standardize="{word}"'
        if self.options.scaling is None:
            return "It does not standardize the columns. To audit that, leave out standardize=True."
        divisor = "N − 1" if self.options.scaling else "N, as with scikit-learn's StandardScaler"
        text = f"Its deviations divide by {divisor}."
        if asked.scaling is None:
            standardizes = (
                "It standardizes the columns without saying so: this is PCA of the correlation matrix."
            )
            text = standardizes if is_usual else f"{standardizes} {text}"
        return f"{text} To audit that, pass {advice}."

    def sentence(self, name: str, is_program: bool) -> str:
        """`name` stands for the implementation."""
        how = (
            f"Ran `{name}` on CSV with samples as {self.call.layouts[0]}"
            if is_program
            else self._called(name)
        )
        if self.is_assumed:
            return f"{how}, and found no answer to read."
        sources = (
            f'"{part.output.place}"' if is_program else _shown(part.output.source) for part in self.parts
        )
        read = _listed(
            [f"{source} as {_noun(part)}" for source, part in zip(sources, self.parts, strict=True)]
        )
        aside = f", but not {_listed([*map(_shown, self.aside)])}" if self.aside else ""
        return f"{how}, and read {read}{aside}."

    @property
    def nouns(self) -> dict[str, str]:
        """What each output was read as, such as "axes in rows"."""
        return {_shown(part.output.source): _noun(part) for part in self.parts}

    def _called(self, name: str) -> str:
        calls = re.findall(r"= (implementation[.(].*|model\..*)", "\n".join(self.call.lines))
        called = _shown(" and then ".join(calls)).replace("implementation", name, 1)
        if "deepcopy" in self.call.lines[0]:
            called += f" on a copy of the {name}"
        called += f", where X is {self.call.containers[0]} with samples as {self.call.layouts[0]}"
        if self.takes_count:
            called += f" and the count k is {self.call.fixed or 'varied'}"
        return f"Called {called}"


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def _shown(source: str) -> str:
    source = source.replace(TABLE, "X").replace(FORM, "form").replace("model.", ".")
    source = re.sub(r"lend\((.*), lent\)", r"\1", source)
    return re.sub(r"(?<=[=( ])count\b(?![=(])", "k", source)


def _noun(part: Part) -> str:
    adjectives = [turn.noun for turn in part.turns]
    noun = {"eigenvalues": part.size.noun, "mean": "the mean", "reconstruction": "a reconstruction"}.get(
        part.role
    )
    return " ".join(
        filter(None, [*adjectives, noun or f"{part.size.noun} {part.role}".strip(), part.layout.words])
    )
