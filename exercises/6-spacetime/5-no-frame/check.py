from itertools import combinations

import sympy

from pcatheory.course.judges import Part, judging, require, shown

G = sympy.diag(1, 1, -1)


def span_of(events: Part) -> sympy.Matrix:
    """The differences, if the events refute the rule."""
    rows = events.exact(None, 3)
    points = [rows[k, :].T for k in range(rows.rows)]
    require(len(set(points)) == len(points) > 1, "Give at least two events, and repeat none.")
    for p, q in combinations(points, 2):
        require(
            (p - q).dot(G * (p - q)).expand() != 0,
            f"{shown(p)} and {shown(q)} differ by a light-like vector, so the rule says nothing here.",
        )
    span = sympy.Matrix.hstack(*(p - points[0] for p in points))
    rank = span.rank(simplify=True)
    require(rank < 3, "The differences span all of ℝ³. Then S is invertible, and PCA has a frame.")
    is_whole = all(entry.is_integer for entry in rows)
    require(
        (span.T * G * span).rank(simplify=True) < rank,
        "The hypothesis holds, but so does the conclusion: in the span of the centered events, "
        "only 0 is orthogonal to the whole span. "
        + ("Choose the witness first." if is_whole else "The check is exact, so a rounded root will not do."),
    )
    return span


def check(events: Part, witness: Part) -> str:
    with judging(events):
        span_of(events)
    with judging(witness):
        span, w = span_of(events), witness.exact(3)
        require(any(w), "The events refute the rule, but `witness` must not be 0.")
        require(
            not any((span.T * G * w).expand()),
            "The events refute the rule, but `witness` is not orthogonal to their span. Mind G's minus sign.",
        )
    # The span is a tangent plane, which holds all that is orthogonal to it.
    return (
        "The plane of the events touches the light cone along the witness, though no difference lies on it."
    )
