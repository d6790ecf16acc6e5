"""What a derivation must do to pass, in the order in which a student is told of it."""

from collections.abc import Sequence

from pcatheory.course.judges.chains.normal_forms import occurs
from pcatheory.course.judges.chains.routes import length, longest_route, routes
from pcatheory.course.judges.chains.workings import Step, Working
from pcatheory.course.judges.verdicts import Wrong, require
from pcatheory.derivations.kernel.certificates import Theorem
from pcatheory.derivations.verdicts import judge

_SHOW = "Each step holds, but show the work."
_FAULTS = {"refuted": "is false", "undecided": "could not be decided. Split it into smaller steps"}


def route_between(working: Working, steps: Sequence[Step], relation: str) -> list[Step]:
    """An equation may be shown from either end."""
    start, end = working.leap.left, working.leap.right
    route = longest_route(steps, start, end) or (longest_route(steps, end, start) if relation == "=" else [])
    require(route or any(routes(steps, start)), f"A chain must start at {working.start}.")
    require(route, f"The chain must end at {working.end}, with no break on the way.")
    links = [step.posed.chain.links[0] for step in route]
    require(not any(link.clause for link in links), "No step may be limited by a `for`.")
    for sign in sorted({link.relation for link in links} - {"=", relation}):
        raise Wrong(f"To show {working.start} {relation} {working.end}, no step may be {sign}.")
    return route


def evidence_for(steps: Sequence[Step]) -> str:
    """Every step must hold, on the route or not."""
    lemmas, checked = list[Theorem](), 0
    for step in steps:
        found = judge(step.posed, lemmas)
        if fault := _FAULTS.get(found.verdict):
            raise Wrong(f"{_named(step, fault)}\n{found.detail}")
        checked += found.verdict == "checked"
    if checked:
        return f"Steps proved: {len(steps) - checked}. Only checked, on exact instances: {checked}."
    return "Every step is proved."


def require_waypoints(working: Working, route: Sequence[Step], waypoints: Sequence[str]) -> None:
    lines = [working.leap.left] if not route else [route[0].left, *(step.right for step in route)]
    if lines[0] != working.leap.left:
        lines.reverse()
    place = 0
    for waypoint in waypoints:
        form = working.form(waypoint)
        require(form in lines, f"The chain must pass through {waypoint}, on a line of its own.")
        require(form in lines[place:], f"The chain must reach these in order: {'; '.join(waypoints)}.")
        place = lines.index(form)


def require_mentions(working: Working, steps: Sequence[Step], mentions: Sequence[str]) -> None:
    for mention in mentions:
        form = working.form(mention)
        is_there = any(occurs(form, line) for step in steps for line in (step.left, step.right))
        require(is_there, f"Each step holds, but the exercise asks for a line with {mention} in it.")


def require_work(
    working: Working, route: Sequence[Step], steps: int, facts: int | None, *, may_leap: bool
) -> None:
    """The route has no loops."""
    if may_leap and facts is None and length(route) >= steps:
        return
    used = [working.facts(step) for step in route]
    for step, own in zip(route, used, strict=True):
        if not may_leap and working.leaps(own):
            raise _too_much(step, "every given fact that the whole chain needs")
        if facts is not None and len(own) > facts:
            raise _too_much(step, f"{len(own)} of the given facts, where a step may use {facts}")
    if (count := length(route)) < steps:
        heaviest = route[used.index(max(used, key=len))] if any(used) else None
        raise Wrong(
            f"{_SHOW} Use at least {steps} steps that each do something: you have {count}. To tidy a line, "
            "to pad it or to return to it does not count."
            + (f"\n{_named(heaviest, 'does the most')}" if heaviest else "")
        )


def _too_much(step: Step, facts: str) -> Wrong:
    return Wrong(f"{_SHOW} {_named(step, f'does too much: it uses {facts}. Split it')}")


def _named(step: Step, fault: str) -> str:
    return f"The step on line {step.posed.claim.line} of the text {fault}.\n{step.posed.claim.text}"
