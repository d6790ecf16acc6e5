"""Which topics a sheet has, and in what order."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from pcatheory._support.errors import PCAError
from pcatheory.course.sheets import definite, indefinite, ordinary
from pcatheory.course.sheets.problem import Problem
from pcatheory.course.sheets.seeds import Draws, digest, read_seed
from pcatheory.reading.quotes import quote

# This list is closed. Another would be edition 2, which a user would have to ask for.
EDITION = 1
TOPICS: dict[str, Callable[[Draws], Problem]] = {
    "covariance": ordinary.covariance,
    "euclidean": ordinary.euclidean,
    "projection": ordinary.projection,
    "inner-product": definite.inner_product,
    "standardization": definite.standardization,
    "complex": ordinary.complex_data,
    "boost": indefinite.boost,
    "signature": indefinite.signature,
    "degenerate": indefinite.degenerate,
    "polynomial-kernel": definite.polynomial_kernel,
}


def problem(seed: str, topic: str) -> Problem:
    return TOPICS[topic](Draws(seed, topic))


@dataclass(frozen=True)
class Sheet:
    seed: str
    topics: tuple[str, ...]

    @classmethod
    def of(cls, seed: str, topics: Iterable[str] = TOPICS) -> "Sheet":
        """The topics take the edition's order."""
        chosen = [*topics]
        for topic in chosen or [""]:
            if topic not in TOPICS:
                raise PCAError(f"there is no topic {quote(topic)}. The topics are {', '.join(TOPICS)}.")
        return cls(read_seed(seed), tuple(topic for topic in TOPICS if topic in chosen))

    @property
    def code(self) -> str:
        """Ties an answer file to its sheet, so that a damaged seed is noticed. It is no secret."""
        return digest(self.seed, str(EDITION), *self.topics).hex()[:8]

    @cached_property
    def problems(self) -> dict[str, Problem]:
        return {topic: problem(self.seed, topic) for topic in self.topics}
