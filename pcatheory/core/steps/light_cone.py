"""Step 4: the light-cone test, which says whether there are principal axes at all.

Each layer finds the radical in its own way: `exact/spectrum.py` by elimination, and `numeric/light_cone.py`
to within rounding.
"""

from pcatheory._support.errors import NoEigenbasisError
from pcatheory.core.held import HeldForm, HeldOperator
from pcatheory.core.linear import bracket
from pcatheory.core.steps.sign_rule import leading_places


def require_eigenbasis(operator: HeldOperator, form: HeldForm) -> None:
    """There is one iff the range of C meets ker C only in 0, which is to say rank SG = rank SGS.

    ker C is all that is orthogonal to the range, so they meet in the range's radical. A vector w = Cu in
    it is light-like, and has C²u = 0 although Cu ≠ 0, which no diagonal matrix allows.
    """
    if not operator.radical.size:
        return
    arithmetic, ray = form.arithmetic, operator.radical[:, 0]
    [lead] = leading_places(ray[:, None], form)
    witness = ray * (1 / ray[lead])
    raise NoEigenbasisError(
        f"the data's span touches the light cone along {bracket(witness, arithmetic)}, so no frame "
        "separates space from time. Add an event that is not orthogonal to it, or use another form."
        + arithmetic.caveat,
        arithmetic.show(witness),
    )
