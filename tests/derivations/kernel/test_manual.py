"""The manual lists the rules that the kernel has, in the kernel's own words."""

import re
from pathlib import Path

from pcatheory.derivations.kernel.rules import RULES

PAGE = Path(__file__).parents[3] / "docs" / "kernel.md"


def test_the_manual_states_every_rule_with_its_side_conditions():
    rows = re.findall(r"^\| `(\w+)` \| (.+) \| .+ \|$", PAGE.read_text("utf-8"), re.MULTILINE)
    assert [name for name, _ in rows] == ["given", "cases", *RULES]
    assert rows[2:] == [(name, " ".join(rule.__doc__.split())) for name, rule in RULES.items()]
