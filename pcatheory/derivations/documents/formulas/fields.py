"""Which names are complex, and which are random, where the text does not say."""

from collections.abc import Iterator, Sequence

from pcatheory.derivations.documents.facts import Context, Definition
from pcatheory.derivations.documents.formulas.fitting import FailureError
from pcatheory.derivations.documents.formulas.habits import Habits
from pcatheory.derivations.documents.formulas.qualities import EITHER
from pcatheory.derivations.documents.labels import CONSTANT, names_in
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Call, Node
from pcatheory.reading.formulas.words import ELEMENTARY, MOMENTS

_USUALLY_REAL = "tθφϕωσ"
_OF_REALS = (*ELEMENTARY, "cosh", "sinh", "tanh")


def complex_names(context: Context, habits: Habits, names: Sequence[str], trees: Sequence[Node]) -> set[str]:
    """Where anything is complex, so is every name that is not said to be real. That is the most general."""
    parts = [part for tree in trees for part in syntax.parts(tree)]
    stated = {name for name in names if "complex" in context.qualities(name)}
    if not (stated or habits.is_all_complex or any(map(_is_complex, parts))):
        return set()
    real = {name for name in names if context.qualities(name) & {"real", "symmetric", "orthogonal", "proper"}}
    real |= {name for name in names if name[0] in _USUALLY_REAL and not {name, f"{name[0]}_"} & habits.arrays}
    real |= {each.text for part in parts for each in _real_arguments(part) if each.text not in habits.arrays}
    return stated | (set(names) - real)


def _is_complex(node: Node) -> bool:
    if isinstance(node, syntax.Transpose):
        return node.conjugate and node.spelling != EITHER
    if isinstance(node, syntax.Name):
        return node.text == "i" and node.spelling == CONSTANT
    return isinstance(node, Call) and node.function in ("conj", "Re", "Im")


def _real_arguments(node: Node) -> Iterator[syntax.Name]:
    """What stands in a real function, or alone in an inequality."""
    inside: Sequence[Node] = ()
    if isinstance(node, Call) and node.function in _OF_REALS:
        parts = [part for each in node.arguments for part in syntax.parts(each)]
        inside = [] if any(isinstance(each, Call | syntax.Transpose) for each in parts) else parts
    elif isinstance(node, syntax.Chain) and node.links[0].relation not in ("=", "!="):
        inside = [
            each for each in (node.start, node.end) if isinstance(each, syntax.Name) and each.text.islower()
        ]
    return (each for each in inside if isinstance(each, syntax.Name))


def random_names(context: Context, habits: Habits, names: Sequence[str], trees: Sequence[Node]) -> set[str]:
    """Those said to be random, or that stand alone in some E[·]. Failing those, what stands only inside E."""
    moments = [part for tree in trees for part in syntax.parts(tree) if _is_moment(part)]
    if not moments:
        return set()
    free = {
        name
        for name in names
        if "constant" not in context.qualities(name) and not context.last(Definition, name)
    }
    found = {name for name in free if "random" in context.qualities(name) or name in habits.random}
    with_moments = [tree for tree in trees if any(map(_is_moment, syntax.parts(tree)))]
    outside = {name for tree in with_moments for name in _outside_moments(tree, context)}
    for moment in moments:
        inside = context.behind(names_in(moment))
        if not inside & found:
            candidates = (inside & free) - outside
            found |= {name for name in candidates if name.islower()} or candidates
    if not found:
        raise FailureError("nothing in its expectations is said to be random", None)
    return found


def _is_moment(node: Node) -> bool:
    return isinstance(node, Call) and node.function in MOMENTS


def _outside_moments(node: Node, context: Context) -> set[str]:
    if isinstance(node, syntax.Name):
        definition = context.last(Definition, node.text)
        return _outside_moments(definition.value, context) if definition else {node.text}
    children = [] if _is_moment(node) else syntax.children(node)
    return {name for child in children for name in _outside_moments(child, context)}
