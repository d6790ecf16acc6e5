import re

import pytest

from tests.theorems.manual import PAGE, page

REMEDY = "run python -m tests.theorems.manual"


def without_evidence(text):
    return re.sub(r"(?m)^\*\*Evidence\.\*\*.*$|(?<=\) \|)[^\[\n]*\|$", "", text)


def test_the_manual_has_the_current_statements_and_proofs():
    expected = page(evidence=lambda name: ())
    assert without_evidence(PAGE.read_text(encoding="utf-8")) == without_evidence(expected), REMEDY


@pytest.mark.slow
def test_the_manual_is_current():
    assert PAGE.read_text(encoding="utf-8") == page(), REMEDY
