"""A key press that waits for its fish. It must never save the next one."""

from dataclasses import dataclass

from app.station.loads import Load, Loads
from app.station.states import State
from app.study.records import Mass, Record
from resources.messages import tr

EARLY_KEY_S = 1.0  # a foot can be quicker than the scale
REQUEST_LASTS_S = 15.0
RETAKE_MASS_SHARE = 0.02
TYPED_SHARE = 0.05  # by which a typed weight may differ from the scale's


@dataclass
class Request:
    at_s: float
    retake: bool
    typed: Mass | None
    lying_since_s: float
    overrule: State | None = None
    load: Load | None = None
    again_today: bool = False  # the key answered the word that the tag was seen today

    def add_to(self, waiting: "Request") -> None:
        """A second key keeps what the first asked for."""
        self.retake, self.overrule = self.retake or waiting.retake, self.overrule or waiting.overrule
        self.load, self.again_today = waiting.load, self.again_today or waiting.again_today
        if waiting.typed:
            self.typed, self.lying_since_s, self.at_s = waiting.typed, waiting.lying_since_s, waiting.at_s

    def contradicts(self, loads: Loads) -> bool:
        steady = loads.load and loads.weight and loads.weight.steady
        return bool(self.typed and steady and not loads.weighs(self.typed.mass_g, TYPED_SHARE))

    def retake_refusal(self, loads: Loads, last: Record, last_load: Load | None, tag: str) -> str:
        """Why what lies on the plate may not replace the last fish, or empty text."""
        assert last.mass_g
        stayed = loads.load if loads.load and loads.load is last_load and not loads.load.may_be_another else None
        if tag and last.tag and tag != last.tag and not stayed:
            return tr("Not retaken: {id} has another tag than the one that was read.").format(id=last.id)
        if stayed:
            same = loads.weighs(stayed.saved_g or last.mass_g, RETAKE_MASS_SHARE)
        elif self.typed:
            same = abs(self.typed.mass_g / last.mass_g - 1) <= RETAKE_MASS_SHARE
        else:
            same = loads.weighs(last.mass_g, RETAKE_MASS_SHARE)
        reason = tr(
            "Not retaken: {id} weighed {mass_g:g} g, so this looks like another fish. "
            "If it is the same, discard and save it again."
        )
        return "" if same else reason.format(id=last.id, mass_g=last.mass_g)

    def refusal(self, loads: Loads, now_s: float) -> str:
        """Why it must wait no longer, or empty text."""
        load = self.load = self.load or loads.load
        waited_s = now_s - self.at_s
        if load and (load is not loads.load or (self.typed and load.broken_s > self.at_s)):
            return tr("Not saved: the fish was lifted too soon. Lay it down again.")
        if load and self.typed and self.contradicts(loads) and load.queried_g != self.typed.mass_g:
            load.queried_g, load.by_key_only = self.typed.mass_g, True
            return tr(
                "Not saved: you typed {typed_g:g} g and the scale reads {scale_g:g} g. "
                "Press Space to take the scale's weight, or type yours again to keep it."
            ).format(typed_g=self.typed.mass_g, scale_g=loads.mass_g)
        if loads.weight and not loads.load and not self.typed and waited_s > EARLY_KEY_S:
            return tr("Nothing was saved: the scale shows no fish.")
        if waited_s > REQUEST_LASTS_S:
            return tr("Not saved: no steady weight with a new, still picture. Mend that and press the key again.")
        return ""
