"""What an instructor's solution asks of a student."""

from collections.abc import Sequence
from typing import Any

from pcatheory._support.errors import PCAError
from pcatheory.course.judges.chains import demands, transcripts
from pcatheory.course.judges.chains.routes import length, without_loops
from pcatheory.course.judges.chains.workings import Working, looks_like_latex, steps_in
from pcatheory.reading.formulas import parse_derivation
from pcatheory.reading.formulas.source import Source
from pcatheory.reading.formulas.syntax import Chain, Declaration, Statement
from pcatheory.reading.formulas.writing import written

_MOST_STEPS_UNASKED, _FEWEST_FACTS = 4, 3


def goal(solution: str, waypoints: Sequence[str], steps: int | None) -> dict[str, Any]:
    """The solution must meet it, or this raises Wrong."""
    above, chain = _last_chain(solution)
    start, end = written(chain.start), written(chain.end)
    relation = max((link.relation for link in chain.links), key=lambda sign: sign != "=")
    stated = list(map(Working("\n".join(above.values()), start, end).waypoint, waypoints))
    ends = parse_derivation(" = ".join([start, *stated, end]))
    given = "\n".join(above[each] for each in transcripts.needed(list(above), ends))

    working, own = steps_in(solution, given, start, end)
    route = without_loops(demands.route_between(working, own, relation))
    demands.evidence_for(own)
    demands.require_waypoints(working, route, stated)
    count = length(route)
    if steps is None:
        steps = min(count, max(2, round(count * 2 / 3)), _MOST_STEPS_UNASKED)
    if steps > count:
        raise PCAError(f"{steps} steps are asked for, and only {count} of its own count. Ask for fewer.")
    used = [working.facts(step) for step in route]
    return {
        "given": given,
        "start": start,
        "end": end,
        "waypoints": stated,
        "steps": steps,
        "relation": relation,
        "facts": None if steps == 1 else max([_FEWEST_FACTS, *(len(each) + 1 for each in used)]),
        "may_leap": any(map(working.leaps, used)),
    }


def _last_chain(solution: str) -> tuple[dict[Statement, str], Chain]:
    """With the `let` and `assume` lines above it, each with its text. Those have lost their comments."""
    try:
        statements = parse_derivation(solution)
    except PCAError:
        if not looks_like_latex(solution):
            raise
        statements = ()
    if looks_like_latex(solution) and not any(isinstance(each, Declaration) for each in statements):
        statements = tuple(transcripts.setting(solution))
        texts = list(map(written, statements))
        if notation := parse_derivation(transcripts.notation_in(solution)):
            statements = (*notation, statements[-1])
            texts = list(map(written, statements))
    else:
        texts = list(map(Source(solution).quote, statements))
    chains = [each for each in statements if isinstance(each, Chain)]
    if not chains:
        raise PCAError(transcripts.NO_CHAIN)
    chain = chains[-1]
    above = zip(statements[: statements.index(chain)], texts, strict=False)
    for earlier in reversed(chains[:-1]):
        if earlier.end == chain.start:
            chain = Chain(earlier.start, earlier.links + chain.links, span=chain.span)
    return {each: text for each, text in above if not isinstance(each, Chain)}, chain
