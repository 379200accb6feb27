"""From one phase to the next, as loads come and go. What may pass on to the next fish is decided here."""

import math

from analysis.vision.plate.sight import Content, Figure
from app.station.capture import tags
from app.station.capture.effects import OVERRULED, Effect, Refused, Save, Word
from app.station.capture.observation import Key, Observation
from app.station.capture.pairing import Stay, owe
from app.station.capture.phases import Empty, Entered, Fish, Loaded, Saved, State, Unknown
from app.station.capture.thresholds import LIMITS
from app.station.capture.weighing import Level, Load, Zero, drip_g, follow_load, next_level
from resources.messages import tr


def lose_track(state: State, seen: Observation, effects: list[Effect]) -> State:
    """Anything may have happened on the plate."""
    phase, now_s = state.phase, state.time_s
    if phase.request and seen.key is Key.PAUSE:
        effects.append(Refused(tr("Not saved: you left Capture before the fish was ready.")))
    elif phase.request or (isinstance(phase, Loaded) and _may_be_fish(state, phase.load, now_s) and not phase.needs):
        effects.append(Refused(tr("Not saved: the station lost track of the plate. Lift the fish and lay it again.")))
    tags.drop(state, effects)
    if isinstance(phase, Saved):
        return state._replace(phase=Saved(phase.load.unsure(now_s), phase.fish, changed=phase.changed))
    files = state.files.owe(now_s) if isinstance(phase, Loaded | Entered) else state.files
    return state._replace(phase=Unknown(Zero(state.zero.gross_g)), files=files)


def read_scale(state: State, seen: Observation, unwatched: bool, effects: list[Effect]) -> State:
    level, phase = state.level, state.phase
    silent_s = seen.time_s - level.weight.arrived_s if level and (state.silent or not seen.weight) else 0.0
    dropped_out = silent_s > LIMITS.dropout_s
    if unwatched or (level and level.streams and dropped_out) or silent_s > LIMITS.silence_s:
        state = state._replace(pairing=state.pairing.distrust(seen.time_s))
    if silent_s > LIMITS.silence_s and isinstance(phase, Empty | Loaded):
        state = lose_track(state, seen, effects)
    elif level and dropped_out and not isinstance(phase, Unknown | Entered):
        wiped = level.streams and not state.zero.is_dry(level)
        zero = Zero(state.zero.gross_g, state.zero.sure and not wiped and silent_s <= LIMITS.silence_s)
        if isinstance(phase, Empty):
            state = state.within(zero=zero)
        else:
            state = state.within(load=phase.load._replace(zero=zero, broken_s=seen.time_s))
    if seen.weight is None:
        return state._replace(silent=True)
    return state._replace(level=next_level(level, seen.weight, unwatched or dropped_out), silent=False)


def follow_plate(state: State, level: Level, seen: Observation, effects: list[Effect]) -> State:
    if isinstance(state.phase, Unknown):
        state = state._replace(phase=Empty(state.phase.zero, state.phase.tag, state.phase.request))
    if isinstance(state.phase, Loaded | Saved):
        state = _follow_load(state, state.phase, level, seen, effects)
    phase = state.phase
    if not isinstance(phase, Empty):
        return state
    mass_g = level.gross_g - phase.zero.gross_g
    if mass_g >= level.least_g:
        doubtful = phase.tag and tags.may_be_last_fishs(phase.tag, state, level.since_s)
        tag = tags.drop(state, effects).phase.tag if doubtful else phase.tag
        needs = Word.NO_TAG if doubtful or tags.may_have_lost_its_tag(state.history) else None
        loaded = Loaded(Load(phase.zero, level.before_s), tag, phase.request, needs=needs)
        return _follow_load(state._replace(phase=loaded), loaded, level, seen, effects)
    if level.rests:
        return state if phase.zero == (level.gross_g, True) else state.within(zero=Zero(level.gross_g, True))
    return state.within(zero=Zero(phase.zero.gross_g)) if mass_g <= -level.least_g else state


def _follow_load(state: State, phase: Loaded | Saved, level: Level, seen: Observation, effects: list[Effect]) -> State:
    before, most_drip_g = phase.load, drip_g(state.history.fish_g)
    fish_g = phase.fish.weighed_g if isinstance(phase, Saved) else before.steady_g
    if fish_g and seen.live and isinstance(phase, Loaded):  # it may be a hand, which can press harder than a fry weighs
        fish_g = min(fish_g, state.history.fish_g or 0)
    load = follow_load(before, level, fish_g, most_drip_g)
    if level.rests and _is_lifted(state, load, level, seen):
        return _lift(state, load, Zero(level.gross_g, True), load.low_since_s or level.since_s, seen, effects)
    low_s = before.low_since_s
    if low_s is not None and load.low_since_s is None and level.before_s - low_s > LIMITS.dip_s:
        return _lift(state, before, Zero(before.zero.gross_g), low_s, seen, effects)  # too briefly to weigh the plate
    unseen = not seen.live or seen.picture is None or seen.picture.sight.content is Content.UNKNOWN
    broken = load.broken_s > before.steady_until_s > -math.inf and level.weight.steady
    if isinstance(phase, Saved):
        other = level.weight.steady and not level.agree(load.mass_g(level), phase.fish.weighed_g, LIMITS.creep_share)
        return state.within(load=load, changed=phase.changed or (unseen + broken + other > 1))
    if broken and unseen:
        state, load = state._replace(files=state.files.owe(state.time_s)), load.unsure(load.broken_s)
    state = state.within(load=load)
    return tags.drop(state, effects) if phase.tag and load.broken_s > phase.tag.at_s else state


def _is_lifted(state: State, load: Load, level: Level, seen: Observation) -> bool:
    """Whether the level at rest is that of the empty plate, with whatever water is on it now."""
    left_g, fish_g, pairing = load.mass_g(level), state.history.fish_g, state.pairing
    if load.low_since_s is not None:
        return True
    heaviest_g = max(load.steady_g or 0, load.earlier[0] if load.earlier else 0)
    fell, most_drip_g = left_g < heaviest_g - level.least_g, drip_g(fish_g or (0 if seen.live else heaviest_g))
    drip = left_g <= most_drip_g and (fell or load.peak_g <= 2 * most_drip_g)  # no hand presses with a drip
    if not seen.live:  # or it is back on a drip that was too large to follow
        return drip or (fell and load.under_g <= LIMITS.drip_g and left_g <= load.under_g + most_drip_g)
    water_g = LIMITS.lifted_share * (fish_g or heaviest_g)
    if pairing.late:
        return left_g < water_g
    if not (seen.picture and pairing.shows_bare_plate):
        return False
    if load.figure:  # it was seen to go, and the scale must have felt that too
        felt = level.weight.arrived_s - pairing.visit.gone_s >= LIMITS.scale_delay_s
        return left_g < LIMITS.seen_lifted_share * (heaviest_g if fell else felt * load.peak_g)
    bare_s = seen.picture.frame.arrived_s - level.since_s  # until then, it may be a small fish
    wait_s = pairing.lag_s if left_g <= most_drip_g else 0 if fell else LIMITS.most_lag_s
    return (drip and load.zero.sure) or (left_g < max(water_g, most_drip_g) and bare_s >= wait_s)


def _may_be_fish(state: State, load: Load, until_s: float) -> bool:
    heavy = load.peak_g > drip_g(state.history.fish_g)
    return bool(load.figure) or (heavy and until_s - load.arrived_s >= LIMITS.bump_s)


def _lift(state: State, load: Load, zero: Zero, gone_s: float, seen: Observation, effects: list[Effect]) -> State:
    phase, level = state.phase, state.level
    assert isinstance(phase, Loaded | Saved) and level
    saved = isinstance(phase, Saved)
    if not saved and not _may_be_fish(state, load, gone_s):  # a drip or a bump
        return state._replace(phase=Empty(zero, phase.tag, phase.request))
    in_doubt = phase.changed if isinstance(phase, Saved) else phase.needs is not Word.READY
    wiped = not (saved or load.figure or load.steady_g) and zero.gross_g <= load.zero.gross_g - level.least_g
    if in_doubt and not (wiped or phase.request):
        effects.append(lifted_unsaved())
    if seen.live:
        came_s = max(load.arrived_s, load.broken_s if load.broken_s < load.steady_until_s else -math.inf)
        shown = bool(load.figure) and not (saved and in_doubt) and came_s == load.arrived_s
        came_s = max(came_s, state.watched_since_s)
        state = state._replace(pairing=owe(state.pairing, Stay(came_s, gone_s, shown)))
    elif (in_doubt or not saved) and load.steady_g and not (phase.shot and phase.shot.spare):
        state = state._replace(files=state.files.owe(state.time_s))
    if not saved and load.figure and load.steady_g:
        state = state.noting(sizes=_with_size(state, load.steady_g, load.figure))
    return leave(state, Empty(zero), gone_s, effects)


def leave(state: State, following: Empty | Unknown, gone_s: float, effects: list[Effect]) -> State:
    """A fish has left the plate. Only a tag that cannot be its own goes on to the next."""
    phase = state.phase
    own_tag = phase.fish.tag if isinstance(phase, Saved) else phase.tag
    if phase.request:
        effects.append(lifted_too_soon())
    tag = phase.tag if isinstance(phase, Saved) and own_tag else tags.drop(state, effects).phase.tag
    return state._replace(phase=following._replace(tag=tag)).noting(lifted_s=gone_s, lifted_untagged=not own_tag)


def lifted_too_soon() -> Refused:
    return Refused(tr("Not saved: the fish was lifted too soon. Lay it down again."))


def lifted_unsaved() -> Refused:
    return Refused(tr("Lifted before it was saved. If that was a new fish, lay it down again."))


def _with_size(state: State, mass_g: float, figure: Figure) -> tuple[tuple[float, float], ...]:
    return (*state.history.sizes[1 - LIMITS.kept_sizes :], (mass_g, figure.bulk_px3))


def after_saving(state: State, save: Save) -> State:
    phase, history, sight = state.phase, state.history, save.picture.sight if save.picture else None
    figure = sight.figure if sight else None
    assert isinstance(phase, Loaded | Entered | Saved)
    weighed_g = save.mass_g if isinstance(phase, Entered) else state.mass_g or save.mass_g
    tag = save.tag or (history.last.tag if save.retake and history.last else None)
    fish = Fish(save.mass_g, weighed_g, phase.load.zero.gross_g, figure, tag, state.time_s)
    if phase.request and Word.ODD_WEIGHT in phase.request.answered:  # another kind of fish, so learn it soon
        state = state.noting(sizes=history.sizes[-LIMITS.kept_figures :])
    if sight and figure and figure.bulk_px3 and not (OVERRULED in save.flags and sight.content is not Content.FISH):
        state = state.noting(sizes=_with_size(state, save.mass_g, figure))
    state = state.noting(
        fish=(*history.fish[1 - LIMITS.kept_figures :], fish), last=fish, unsaved=None, unmatched_g=None
    )
    load = phase.load._replace(figure=figure, broken_s=-math.inf)
    return state._replace(phase=Saved(load, fish, None if save.tag else phase.tag), word=Word.SAVED)
