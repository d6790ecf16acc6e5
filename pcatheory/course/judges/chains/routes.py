"""The way from one line of a derivation to another, and how much of it is work."""

from collections.abc import Iterator, Sequence

from pcatheory.course.judges.chains.normal_forms import Form, surrounds
from pcatheory.course.judges.chains.workings import Step


def routes(steps: Sequence[Step], start: Form) -> Iterator[list[Step]]:
    """The chains from there. One may break off, and be taken up further down."""
    for place in (place for place, step in enumerate(steps) if step.left == start):
        route = [steps[place]]
        for step in steps[place + 1 :]:
            if step.left == route[-1].right:
                route.append(step)
        yield route


def longest_route(steps: Sequence[Step], start: Form, end: Form) -> list[Step]:
    """It is empty if none gets there."""
    arriving = (
        route[: place + 1]
        for route in routes(steps, start)
        for place, step in enumerate(route)
        if step.right == end
    )
    return max(arriving, key=len, default=[])


def without_loops(route: Sequence[Step]) -> list[Step]:
    """Without the steps that lead back to a line that was there before, or never leave it."""
    kept = list[Step]()
    for step in route:
        kept.append(step)
        lines = [each.left for each in kept]
        if step.right in lines:
            del kept[lines.index(step.right) :]
    return kept


def length(route: Sequence[Step]) -> int:
    """Of a route without loops. The lines that only put more around one same line count as one."""
    lines = [*(step.left for step in route[:1]), *(step.right for step in route)]
    cores = [line for line in lines if not any(surrounds(line, other) for other in lines)]
    inner = (step.right for step in route[:-1])
    return 1 + len({next(((core,) for core in cores if surrounds(line, core)), line) for line in inner})
