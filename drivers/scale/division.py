"""Learning the step in which a scale counts."""

import math
import statistics
from collections import deque
from decimal import Decimal

MULTIPLES = (50, 20, 10, 5, 2, 1)  # of the last digit, as indicators offer them
FEWEST_VALUES = 4
FEWEST_VALUES_WITHOUT_A_STEP = 8
REMEMBERED = 60


class Division:
    """Errs towards too fine a step, which only makes steadiness stricter."""

    def __init__(self) -> None:
        self.learned_g: Decimal | None = None
        self._digits_g: deque[Decimal] = deque(maxlen=5)
        self._values_g: deque[Decimal] = deque(maxlen=REMEMBERED)
        self._steps_g: deque[Decimal] = deque(maxlen=REMEMBERED)

    @property
    def step_g(self) -> Decimal:
        return self.learned_g or statistics.median_low(self._digits_g)

    def add(self, mass_g: Decimal, last_digit_g: Decimal, previous_g: Decimal | None) -> None:
        """`previous_g` is the reading just before, unless a silence lies between."""
        self._digits_g.append(last_digit_g)
        if mass_g == previous_g:
            return
        if mass_g and mass_g not in self._values_g:
            self._values_g.append(mass_g)
        if previous_g is not None and abs(mass_g - previous_g) not in self._steps_g:
            self._steps_g.append(abs(mass_g - previous_g))
        if len(self._values_g) >= FEWEST_VALUES:
            self.learned_g = self._learn(statistics.median_low(self._digits_g))

    def _learn(self, digit_g: Decimal) -> Decimal | None:
        counts = [round(value_g / digit_g) for value_g in self._values_g]
        # A tenth may be off the grid: damaged frames must not unlearn it.
        multiple = next(each for each in MULTIPLES if sum(count % each > 0 for count in counts) <= len(counts) // 10)
        # Round loads share a factor too. It is the division if the reading has moved by just that much, or, on
        # a scale that is silent while it moves, if many loads share a small factor and no larger one.
        stepped = multiple * digit_g in self._steps_g
        shared = len(counts) >= FEWEST_VALUES_WITHOUT_A_STEP and math.gcd(*counts) == multiple <= 10
        return multiple * digit_g if stepped or shared or multiple == 1 else None
