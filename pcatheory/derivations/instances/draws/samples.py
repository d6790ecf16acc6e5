"""Tables and random variables whose moments are planted, since hypotheses on moments are hard to solve."""

from collections.abc import Iterator
from itertools import cycle
from math import isqrt, prod
from random import Random

import numpy as np
from flint import fmpq

from pcatheory._support.containers import Array
from pcatheory.derivations.instances.arrays import filled_with_ones, identity, zeros
from pcatheory.derivations.instances.draws.bases import completed, orthogonalized
from pcatheory.derivations.instances.draws.kinds import Draws
from pcatheory.derivations.terms.operations import Variable

# Whether the mean is 0, and what the covariance is like.
_STYLES = [
    (True, "white"),
    (True, "isotropic"),
    (True, "any"),
    (False, "isotropic"),
    (False, "any"),
    (False, "any"),
    (False, "white"),
]


def table(draw: Draws, features: int, samples: int) -> Array:
    """Its samples are columns. Its scatter matrix, about 0 or about the mean, has exact eigenvectors."""
    numbers, random = draw.numbers, draw.random
    style = (
        random.choice(("about 0", "centered", "centered, with an exact SVD")) if samples > 1 else "about 0"
    )
    ones = filled_with_ones(samples, 1)
    if style == "about 0":
        scores = draw.rotation(samples)
        draw.bases.append(scores)
    elif style == "centered":
        scores = orthogonalized(numbers, np.hstack([ones, draw.entries(samples, samples - 1)]))[0][:, 1:]
    else:
        contrasts = completed(numbers, ones * (1 / numbers.sqrt(fmpq(samples))))
        scores = numbers.product(contrasts[:, 1:], draw.rotation(samples - 1))
        draw.bases.append(np.hstack([contrasts[:, :1], scores]))
    rank = min(features, scores.shape[1])
    spread = identity(rank) if random.random() < 0.2 else draw.spectrum(rank, (1, 1, 1, 1, 0))
    axes = draw.basis(features)[:, random.sample(range(features), rank)]
    values = numbers.product(axes, spread, numbers.adjoint(scores[:, :rank]))
    if style != "about 0" and random.random() < 0.5:
        return np.asarray(values + draw.entries(features, 1))
    return values


def probabilities(random: Random, count: int, mode: str) -> list[fmpq]:
    """Planted ones are squares, so that `Noise` is rational. Special ones may be very small."""
    if mode == "planted":
        weights = [1] * count
        while isqrt(sum(weights)) ** 2 != sum(weights):
            weights = [random.randint(1, 4) ** 2 for _ in range(count)]
    else:
        choices = {"generic": range(1, 12), "small": (1, 1, 2)}.get(mode, (1, 1, 1, 100, 10**6))
        weights = random.choices(choices, k=count)
    return [fmpq(weight, sum(weights)) for weight in weights]


class Noise:
    """Random scalars with mean 0 and variance 1 that are uncorrelated. There is one fewer than the outcomes.

    They are the later columns of an orthogonal matrix, divided by its first column, which is √p.
    """

    def __init__(self, draw: Draws) -> None:
        numbers = draw.numbers
        roots = np.array([[numbers.sqrt(p)] for p in draw.instance.probabilities])
        self.draw, self._columns = draw, completed(numbers, roots)[:, 1:] * (1 / roots)
        self._order = draw.random.sample(range(len(roots) - 1), len(roots) - 1)
        self._starts: dict[Variable, int] = {}
        self._styles: dict[Variable, Iterator[tuple[bool, str]]] = {}
        self._moments: dict[int, tuple[Array, Array]] = {}
        self._used = 0

    def family(self, declared: Variable) -> Array:
        """Each member is μ + L z. Mostly they share μ and L, and each has a z of its own.

        Each time it is drawn again, μ and L are of another style.
        """
        draw, random = self.draw, self.draw.random
        *ranges, _, rows, columns = shape = draw.instance.sizes_of(declared.ranges + declared.shape)
        size, members = rows * columns, []
        if declared not in self._starts:
            self._starts[declared], self._used = self._used, self._used + prod(ranges) * size
            self._styles[declared] = cycle(random.sample(_STYLES, len(_STYLES)))
        style, has_moments_of_its_own = next(self._styles[declared]), random.random() < 0.85
        is_shared, is_correlated = random.random() < 0.9, random.random() < 0.3
        for member in range(prod(ranges)):
            if size not in self._moments or (has_moments_of_its_own and not (member and is_shared)):
                self._moments[size] = self._mean_and_factor(size, *style)
            mean, factor = self._moments[size]
            start = self._starts[declared] + member * size
            noise = self._correlated(start, size) if is_correlated else self._noise(start, size)
            members.append(draw.numbers.product(noise, factor.T) + mean)
        return np.array(members).reshape(shape)

    def _noise(self, start: int, count: int) -> Array:
        places = [self._order[k % len(self._order)] for k in range(start, start + count)]
        return np.asarray(self._columns[:, places])

    def _correlated(self, start: int, count: int) -> Array:
        """With earlier noise, and only in part, as a joint covariance may have to be invertible.

        Its own entries stay uncorrelated, so it still meets what is assumed of its own covariance.
        """
        noise, shared, random = self._noise(start, count), min(start, count), self.draw.random
        earlier = self._noise(random.randint(0, start - shared), shared)
        places = random.sample(range(count), shared)
        noise[:, places] = noise[:, places] * fmpq(3, 5) + earlier * fmpq(4, 5)
        return noise

    def _mean_and_factor(self, size: int, is_centered: bool, spread: str) -> tuple[Array, Array]:
        draw = self.draw
        mean = zeros(1, size) if is_centered else draw.entries(1, size)
        if spread == "white":
            return mean, identity(size)
        if spread == "isotropic":
            return mean, identity(size) * draw.spectrum(1, (1,))
        return mean, draw.numbers.product(draw.basis(size), draw.spectrum(size, (1, 1, 1, 1, 0)))
