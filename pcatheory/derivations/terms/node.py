"""What every term knows about itself from its parts."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar

from pcatheory.derivations.terms.shapes import SCALAR, Index, Place, Shape, is_a_size, parts_of, require


class Node:
    """The base of the classes in `operations`. Each is a dataclass, whose fields are found by their types."""

    __match_args__: ClassVar[tuple[str, ...]]

    def __post_init__(self) -> None:
        self.shape: Shape
        object.__setattr__(self, "shape", self._shape())
        require(self.shape == SCALAR or all(map(is_a_size, self.shape)))

    def _shape(self) -> Shape:
        """Raises ShapeError if the parts do not fit, so every term that exists is well shaped."""
        raise NotImplementedError

    def fields(self, of_type: Any) -> Iterator[Any]:
        for name in self.__match_args__:
            value = getattr(self, name)
            parts = value if isinstance(value, tuple) else (value,)
            yield from (part for part in parts if isinstance(part, of_type))

    @cached_property
    def indices(self) -> frozenset[Index]:
        """The free ones, which no sum binds."""
        return frozenset(self.fields(Index)).union(*(part.indices for part in self.fields(Node)))

    @cached_property
    def places(self) -> frozenset[Place]:
        return frozenset(self.fields(Place)).union(*(part.places for part in self.fields(Node)))

    @cached_property
    def dimensions(self) -> frozenset[str]:
        """The named ones. OUTCOMES is among them if anything in the term is random."""
        sizes = [*self.shape, *self.fields(str), *(each.size for each in self.fields(Index | Place))]
        sizes += [place.base for place in self.fields(Place) if place.base]
        own = frozenset(part for size in sizes for part in parts_of(size) if isinstance(part, str))
        return own.union(*(part.dimensions for part in self.fields(Node)))

    @cached_property
    def is_complex(self) -> bool:
        return any(part.is_complex for part in self.fields(Node))

    @cached_property
    def depth(self) -> int:
        return 1 + max((int(part.depth) for part in self.fields(Node)), default=0)
