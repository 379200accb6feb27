"""What the technician asks for. A key is for the fish on the plate, and never for the next one."""

import math

from app.station.capture import tags
from app.station.capture.effects import Effect, Noted, Order, Refused, Word
from app.station.capture.observation import Key, Observation, Typed
from app.station.capture.phases import Empty, Entered, Loaded, Request, Saved, State, Unknown, WaitingTag
from app.station.capture.thresholds import LIMITS
from app.station.capture.transitions import lifted_too_soon
from app.station.capture.weighing import Load, Zero
from resources.messages import tr


def press(state: State, seen: Observation, effects: list[Effect]) -> State:
    match seen.key:
        case Key.CLEAR_TAG:
            return state.within(tag=None).noting(tags_heard=())
        case Key.ZERO if seen.weight:
            phase = Empty(Zero(seen.weight.mass_g + seen.weight.tare_g), state.phase.tag)
            return tags.drop(state._replace(phase=phase), effects).noting(unsaved=None)
        case Key.DISCARD:
            return _discard(state, seen, effects)
        case Key.RETAKE if state.history.last is None:
            effects.append(Refused(tr("No fish has been saved yet, so there is none to retake.")))
        case Key.SAVE | Key.RETAKE:
            return _ask(state, seen, effects)
    return state


def refuse(state: State, refused: Refused, effects: list[Effect]) -> State:
    """End the request that is waiting."""
    effects.append(refused)
    phase = state.phase
    if isinstance(phase, Entered):
        state = tags.drop(state if phase.load.figure else _unmatched(state, phase.request.typed), effects)
        return state._replace(phase=Unknown(phase.load.zero), files=state.files.owe(state.time_s))
    return state.within(request=None)


def expire(state: State, seen: Observation, effects: list[Effect]) -> State:
    phase, request, level = state.phase, state.phase.request, state.level
    if phase.tag and isinstance(phase, Unknown | Empty | Saved) and seen.time_s - phase.tag.at_s > LIMITS.tag_lasts_s:
        state = tags.drop(state, effects)
    if request is None:
        return state
    waited_s = seen.time_s - request.at_s
    if isinstance(phase, Empty | Unknown) and waited_s > LIMITS.early_key_s:
        return refuse(state, Refused(tr("Nothing was saved: the scale shows no fish.")), effects)
    if waited_s > LIMITS.key_lasts_s:
        text = tr("Not saved: no steady weight with a new, still picture. Fix that and press the key again.")
        return refuse(state, Refused(text), effects)
    if isinstance(phase, Entered):
        return _hold_figure(state, phase, seen, effects)
    if isinstance(phase, Loaded | Saved) and (typed := request.typed):
        if phase.load.broken_s > typed.since_s:
            return refuse(state, lifted_too_soon(), effects)
        if level and state.contradicts(typed) and not (isinstance(phase, Loaded) and phase.queried_g == typed.mass_g):
            text = tr(
                "Not saved: you typed {typed_g:g} g and the scale reads {scale_g:g} g. "
                "Press Space to take the scale's weight, or type yours again to keep it."
            )
            state = refuse(state, Refused(text.format(typed_g=typed.mass_g, scale_g=state.mass_g)), effects)
            return state.within(queried_g=typed.mass_g, needs=Word.READY) if isinstance(phase, Loaded) else state
    return state


def _ask(state: State, seen: Observation, effects: list[Effect]) -> State:
    phase, typed, retake = state.phase, seen.typed, seen.key is Key.RETAKE
    if isinstance(phase, Saved) and not (retake or phase.request) and not (typed and _is_new(phase, seen)):
        text = tr("This fish is saved already. Lift it off, or use Retake.")
        if state.word is Word.CHANGED:
            text = tr("This may not be the fish that was saved. Lift everything off. Lay a new fish down again.")
        effects.append(Refused(text, until_lifted=True) if typed or state.word is Word.CHANGED else Noted(text))
        return _unmatched(state, typed) if typed and typed.mass_g != phase.fish.mass_g else state
    request = Request(seen.time_s, retake, typed, frozenset([state.word]))
    if phase.request and not typed:  # a second key keeps what the first asked for
        earlier = phase.request
        at_s = earlier.at_s if earlier.typed or earlier.retake else seen.time_s
        request = Request(at_s, retake or earlier.retake, earlier.typed, earlier.answered | request.answered)
    if not typed or seen.weight:
        return state.within(request=request)
    if isinstance(phase, Entered):
        state = refuse(state, Refused(tr("The weight typed before this one had no photo, and was dropped.")), effects)
    elif isinstance(phase, Saved) and not (retake or phase.fish.tag):
        state = tags.drop(state, effects)
    last = state.history.last
    since_s = last.at_s if last and not retake else -math.inf  # a file like one from before then is an old one
    return state._replace(phase=Entered(Load(Zero(state.zero.gross_g), since_s), request, state.phase.tag))


def _is_new(phase: Saved, seen: Observation) -> bool:
    """With no scale, only a live picture can show that the saved fish still lies there."""
    return seen.weight is None and (phase.changed or not seen.live)


def _hold_figure(state: State, phase: Entered, seen: Observation, effects: list[Effect]) -> State:
    """A typed weight is for the fish that lies still in the picture when it is entered."""
    if not (seen.live and seen.picture):
        return state
    figure, lying = phase.load.figure, seen.picture.sight.figure if seen.picture.still_s >= LIMITS.still_s else None
    if figure:
        return state if not lying or lying.lies_like(figure) else refuse(state, lifted_too_soon(), effects)
    if lying and seen.picture.sight.still_since_s <= phase.request.at_s + LIMITS.lying_s:
        return state.within(load=phase.load._replace(figure=lying))
    if seen.picture.frame.arrived_s - phase.request.at_s > LIMITS.frame_gap_s:
        return refuse(
            state, Refused(tr("Not saved: no fish lay still in the picture. Type its weight again.")), effects
        )
    return state


def _unmatched(state: State, typed: Typed | None) -> State:
    first = typed and state.history.unmatched_g in (None, typed.mass_g)
    return state.noting(unmatched_g=typed.mass_g if typed and first else math.nan)


def _discard(state: State, seen: Observation, effects: list[Effect]) -> State:
    phase, history = state.phase, state.history
    if history.last is None or not seen.can_save:
        effects.append(Refused(tr("There is no fish to discard here. Earlier fish can be binned on the Data page.")))
        return state
    effects.append(Order.DISCARD)
    state = state.noting(last=None, fish=history.fish[:-1], sizes=history.sizes[:-1])
    if not isinstance(phase, Saved):
        return state
    # If it still lies there, it keeps its tag for the next try.
    tags.drop(state, effects)
    tag = WaitingTag(phase.fish.tag, seen.time_s) if phase.fish.tag else None
    load = phase.load.unsure(phase.load.broken_s) if phase.changed else phase.load
    state = state._replace(phase=Loaded(load, tag, needs=Word.READY) if seen.weight else Unknown(load.zero, tag))
    return state if state.word is Word.SAVED else tags.drop(state, effects)
