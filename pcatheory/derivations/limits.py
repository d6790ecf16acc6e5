"""How large a derivation may be, and how much work a step gets.

Work is counted and never timed, so a verdict is the same on every machine.
"""

MOST_STEPS = 200
MOST_HYPOTHESES = 50
MOST_DIMENSIONS = 12
MOST_SIZE = 50
MOST_EXPONENT = 100
MOST_DEGREE = 1_000
MOST_DEPTH = 120
MOST_GRADIENT_TERMS = 2_000
MOST_INDICES = 8
MOST_SUBSCRIPTS = 3
MOST_CONDITIONS = 8
MOST_BLOCKS = 8
MOST_COPIES = 50_000

# A unit of work is about a microsecond.
PROOF_WORK = 1_800_000
ADVICE_WORK = 300_000  # for the proof of a step with one more hypothesis, or with an edit
KERNEL_WORK = 20_000_000
DISPLAY_WORK = 1_500_000
SEARCH_WORK = 3_000_000
EXTREME_WORK = 2_000_000
GLANCE_WORK = 120_000
EXTENT_WORK = 250_000
INSTANCE_WORK = 600_000
MOST_BITS = 8_000
MOST_ROOT_DEGREE = 6


class OutOfReachError(Exception):
    """One attempt cannot go on: it would cost too much, or needs what the method lacks."""


class Budget:
    def __init__(self, units: int) -> None:
        self.units, self.spent = units, 0

    def spend(self, units: int) -> None:
        """Called before the work that it pays for."""
        if self.spent + units > self.units:
            raise OutOfReachError
        self.spent += units
