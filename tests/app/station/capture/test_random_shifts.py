from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from benchmarks.random_shifts import RIGS, Shift, run


class Shifts(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 10_000), rig=st.sampled_from(list(RIGS)))
    def start(self, seed, rig):
        self.shift = Shift(seed, rig)

    @rule()
    def an_ordinary_fish(self):
        self.shift.one_fish()

    @rule(data=st.data())
    def a_fish_with_mishaps(self, data):
        self.shift.one_fish(*data.draw(st.lists(st.sampled_from(self.shift.mishaps), min_size=1, max_size=2)))

    @invariant()
    def no_record_is_wrong_and_no_fish_is_silently_missed(self):
        assert not self.shift.world.wrong


TestShifts = Shifts.TestCase
TestShifts.settings = settings(max_examples=40, stateful_step_count=20)


def test_undisturbed_fish_need_no_key():
    results = [run(seed) for seed in range(12)]
    counts = sum((counts for counts, _ in results), Counter())
    assert [wrong for _, wrong in results if wrong] == []
    assert counts["undisturbed, no key"] >= 0.99 * counts["undisturbed"] > 500


def test_a_hand_that_presses_is_not_weighed_while_the_camera_is_later_than_its_limit():
    assert run(17162)[1] == []
