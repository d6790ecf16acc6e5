"""Random derivations whose steps are true or tempting, each with exact instances of its assumptions."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, permutations
from random import Random

from pcatheory import PCAError
from pcatheory.derivations.claims import dimensions_of, variables_of
from pcatheory.derivations.notation import read_claims
from pcatheory.derivations.terms.operations import Symbol
from pcatheory.derivations.terms.shapes import OUTCOMES
from pcatheory.derivations.terms.trees import in_order
from tests.derivations.kernel.draws import fill
from tests.derivations.kernel.matrices import UnclearError
from tests.derivations.kernel.model import Model, NonexistentError, compare
from tests.derivations.kernel.vocabulary import COMMON, SLIPS, TOPICS

INSTANCES, MOST_DRAWS, EXPRESSIONS = 20, 100, 14
HOLE = r"\{(nn|n1|11)\}"


@dataclass
class Derivation:
    text: str
    claims: list
    models: list


def truth(model, relation):
    """None where it cannot be judged, as where a side does not exist."""
    with suppress(NonexistentError, UnclearError):
        return model.holds(relation)
    return None


def is_of_its_kind(variable, value):
    """A kind's equations are among the hypotheses."""
    if variable.kind == "diagonal":
        places = [[k] for k in range(value.shape[0])]
        if not all(value.part(i, j).is_zero() for i, j in permutations(places, 2)):
            return False
    signs = {"covariance": ">=", "inner_product": ">"}
    return (
        (variable.is_complex or compare(value - value.conjugate(), "="))
        and (variable.kind != "symmetric" or compare(value - value.H, "="))
        and (variable.kind not in signs or compare(value, signs[variable.kind]))
        and (variable.kind not in ("invertible", "orthogonal") or bool(value.inverse()))
    )


def plant(model, equation):
    """If its left side is a variable, give that the value of the right side."""
    symbol, value = equation.left, equation.right
    is_variable = isinstance(symbol, Symbol) and len(symbol.indices) == len(symbol.subscripts)
    if equation.sign == "=" and is_variable and value.indices <= symbol.indices:
        assignments = model.assignments(symbol.indices)
        members = {tuple(map(at.get, symbol.subscripts)): model(value, at) for at in assignments}
        if all(is_of_its_kind(symbol.variable, each) for each in members.values()):
            model.assign(symbol.variable, members)


def instances(random, hypotheses, others=(), plants=()):
    """Small random values that meet the hypotheses. `plants` are equations that make that likelier."""
    relations, found = [*hypotheses, *others, *plants], []
    for _ in range(MOST_DRAWS):
        sizes = {name: random.choice((1, 2, 2, 2, 3)) for name in dimensions_of(relations)}
        model = Model(sizes | {OUTCOMES: random.choice((1, 2, 3))}, on_paper=True)
        for variable in in_order(variables_of(relations)):
            fill(model, random, variable)
        with suppress(NonexistentError, UnclearError):
            for equation in [*random.sample(plants, random.randint(0, len(plants))), *hypotheses]:
                plant(model, equation)
        if all(truth(model, each) for each in hypotheses):
            found.append(model)
        if len(found) == INSTANCES:
            break
    return found


def expression(random, ways, shape, depth):
    """In a way to write it, a shape in braces stands for another expression."""
    choices = [way for way in ways[shape] if bool(re.search(HOLE, way)) == (depth > 0)]

    def part(match):
        return f"({expression(random, ways, match[1], depth - random.randint(1, 2))})"

    return re.sub(HOLE, part, random.choice(choices))


def special_cases(models):
    """Sets of instances in which more is true than in general, by their places in the list."""
    yield {k for k, model in enumerate(models) if model.sizes.get("n") == 1}
    for name in models[0].values if models else ():
        for is_special in (has_full_rank, is_positive):
            yield {k for k, model in enumerate(models) if all(map(is_special, model.values[name].values()))}
    values = ([value for members in m.values.values() for value in members.values()] for m in models)
    yield {k for k, each in enumerate(values) if all(compare(a - a.conjugate(), "=") for a in each)}


def has_full_rank(a):
    return bool((a.H * a).inverse())


def is_positive(a):
    return a.shape[0] == a.shape[1] and a.is_semidefinite()


def outcomes(sides, models):
    """For each relation between two sides: the instances in which it holds, and those in which it fails."""
    values = {text: [value_or_none(model, term) for model in models] for text, term in sides.items()}
    for left, right in combinations(sides, 2):
        if (shape := sides[left].shape) == sides[right].shape:
            pairs = enumerate(zip(values[left], values[right], strict=True))
            gaps = {k: a - b for k, (a, b) in pairs if a and b}
            for sign in ("=", ">=", "<=") if shape[0] == shape[1] else ("=",):
                holds = {k for k, gap in gaps.items() if compare(gap, sign)}
                if holds:
                    yield f"{left} {sign} {right}", holds, gaps.keys() - holds
                if len(holds) == len(gaps):
                    break


def tempting_steps(random, sides, models):
    """Some that hold in every instance, then some that hold in a special case, or in all but a few."""
    found = list(outcomes(sides, models))
    true = [step for step, _, fails in found if not fails]
    false = [(step, holds, fails) for step, holds, fails in found if fails]
    sorts = [[step for step, holds, fails in false if len(holds) >= 4 * len(fails)]]
    for case in special_cases(models):
        sorts.append([step for step, holds, fails in false if len(holds & case) >= 3 and not fails & case])
    chosen = []
    for is_equation in (True, False):
        steps = [step for step in true if (" = " in step) == is_equation]
        chosen += random.sample(steps, min(len(steps), 2))
    for steps in sorts:  # the shortest is the likeliest to have a proof that is nearly right
        chosen += sorted(steps, key=lambda step: (" = " not in step, len(step)))[:1]
        chosen += random.sample(steps, min(len(steps), 1))
    return list(dict.fromkeys(chosen))


def value_or_none(model, term):
    with suppress(NonexistentError, UnclearError):
        return model(term)
    return None


def invented(seed):
    """Random assumptions on one topic. True steps stand above the false ones, which may build on them."""
    random = Random(seed)
    topic = TOPICS[seed % len(TOPICS)]
    assumed = random.sample(sorted(topic.assumptions), random.choice((0, 1, 1, 1, 2)))
    start = topic.declarations.replace(
        "?", "complex " if topic.may_be_complex and random.random() < 0.3 else ""
    )
    start += "".join(f"assume {each}\n" for each in assumed)
    plants = [way for each in assumed for way in topic.assumptions[each]]
    ways = {shape: [*COMMON[shape], *topic.ways[shape] * 3] for shape in COMMON}
    shapes = random.choices(("nn", "n1", "11", "11"), k=EXPRESSIONS)
    texts = {expression(random, ways, shape, k % 3) for k, shape in enumerate(shapes)}
    texts |= {side for each in assumed for side in re.split(" [<>!]?= | [<>] ", each)}
    texts |= set(filter(None, (slipped(random, text) for text in sorted(texts))))
    named = set(re.findall(r"\b\w\b", " ".join(assumed)))
    texts |= {way for each in topic.ways.values() for way in each if way in named}
    texts = readable(start, sorted(texts - {"0"} | {"0 n", "1", "eye(n)", "0 eye(n)", "0 ones(n, 1)"}))
    claims = read_claims(start + "\n".join([*plants, *(f"{text} = 0" for text in texts)]))
    relations = [claim.relation for claim in claims]
    models = instances(random, claims[0].hypotheses, relations, relations[: len(plants)])
    sides = {
        text: each.left
        for text, each in zip(texts, relations[len(plants) :], strict=True)
        if not each.left.indices
    }
    if steps := tempting_steps(random, sides, models):
        text = start + "\n".join(steps)
        yield Derivation(text, read_claims(text), models)


def readable(start, texts):
    """By halves, since few are not."""
    if is_readable(start + "".join(f"{text} = 0\n" for text in texts)):
        return texts
    half = len(texts) // 2
    return readable(start, texts[:half]) + readable(start, texts[half:]) if half else []


def is_readable(text):
    with suppress(PCAError):
        return bool(read_claims(text))
    return False


def slipped(random, text):
    """With one slip of the kind that people make, or None if there is no room for any."""
    slips = [(match, new) for old, new in SLIPS for match in re.finditer(old, text)]
    if not slips:
        return None
    match, new = random.choice(slips)
    return text[: match.start()] + match.expand(new) + text[match.end() :]


def near_miss(seed, text):
    """A true derivation with a slip in it: a weaker kind, a lost assumption, or a change in a formula."""
    random = Random(seed)
    text = slipped(random, re.sub("#.*\n", "", text))
    if text and is_readable(text):
        claims = read_claims(text)
        relations = [*(claim.relation for claim in claims), *claims[-1].hypotheses]
        groups = dict.fromkeys(claim.hypotheses for claim in claims)
        yield Derivation(
            text, claims, [model for each in groups for model in instances(random, each, relations)]
        )
