"""The shifts of `benchmarks.real_shifts`: a clean one, and one for each fault."""

from collections.abc import Callable
from functools import reduce
from operator import xor

import numpy as np

from benchmarks.shift_script import AT, CLEAN_FISH, FAULT_FISH, LAG_S, Script, tag_of

FAULTS: dict[str, Callable[[Script], None]] = {}


def fault(write: Callable[[Script], None]) -> Callable[[Script], None]:
    FAULTS[write.__name__] = write
    return write


@fault
def clean(shift: Script) -> None:
    shift.usual(end=CLEAN_FISH, water_g=1)


@fault
def wipe_while_silent(shift: Script) -> None:
    """The scale comes back only when the next fish is down."""
    shift.resize(AT, 445)
    shift.usual(end=AT, water_g=8)
    shift.hold(2, hand=True, weighed=False)
    shift.water_g = 0
    shift.hold(1, weighed=False)
    shift.lay(AT, weighed=False)
    shift.stay(AT)
    shift.lift(AT)
    shift.usual(AT + 1)


@fault
def wipe_on_another_page(shift: Script) -> None:
    shift.resize(AT, 445)
    shift.usual(end=AT, water_g=8)
    shift.add(key="pause")
    shift.camera, shift.water_g = "none", 0
    shift.hold(5)
    shift.lay(AT)
    shift.camera = "live"
    shift.stay(AT)
    shift.lift(AT)
    shift.usual(AT + 1)


@fault
def typed_then_lifted(shift: Script) -> None:
    """Once the next fish follows at once, and once the plate stays empty."""
    shift.has_scale = False
    shift.usual(end=AT - 1)
    for index, gap_s in ((AT - 1, 0.25), (AT + 1, 6)):
        shift.lay(index)
        shift.hold(0.5, index)
        shift.add(typed_g=shift.grams[index])
        shift.lift(index, gap_s=gap_s)
        shift.usual(index + 1, index + 2)


@fault
def late_file(shift: Script) -> None:
    shift.camera = "folder"
    shift.usual(end=AT)
    shift.lay(AT)
    shift.hold(2, AT)
    shift.add(key="save")
    shift.hold(1, AT)
    shift.lift(AT)
    shift.lay(AT + 1)
    shift.hold(1.5, AT + 1)
    shift.add(file=shift.picture(AT, False, 0))
    shift.hold(0.5, AT + 1)
    shift.add(key="save")
    shift.stay(AT + 1)
    shift.lift(AT + 1)
    shift.usual(AT + 2)


@fault
def water_with_folder(shift: Script) -> None:
    shift.camera = "folder"
    shift.resize(AT, 30)
    shift.usual(water_g=4)


@fault
def quick_swap(shift: Script) -> None:
    shift.grams[AT + 1] = shift.grams[AT] + 1
    shift.usual(end=AT)
    shift.lay(AT)
    shift.stay(AT)
    shift.truths[AT].lifted_s = shift.time_s
    shift.lay(AT + 1, hand_s=0.25)
    shift.stay(AT + 1)
    shift.lift(AT + 1)
    shift.usual(AT + 2)


@fault
def fry_with_drip(shift: Script) -> None:
    shift.as_fry(3.5)
    shift.usual(end=AT)
    shift.water_g += 1.3
    shift.hold(1.5)
    shift.usual(AT)


@fault
def wet_fry(shift: Script) -> None:
    shift.as_fry(3.5)
    shift.usual(water_g=0.8)


@fault
def retake_on_another_fry(shift: Script) -> None:
    shift.as_fry(4)
    shift.step_g, shift.line = 1, lambda grams: f"wn{grams / 1000:07.3f}kg\r\n"
    shift.resize(AT, 4)
    shift.grams[AT + 1] = 6
    shift.usual(end=AT + 1)
    shift.lay(AT + 1)
    shift.add(key="retake")
    shift.stay(AT + 1)
    shift.lift(AT + 1)
    shift.usual(AT + 2)


def _slip(shift: Script, away_s: float) -> None:
    shift.usual(end=AT)
    shift.lay(AT)
    shift.stay(AT)
    shift.lift(AT, water_g=1, gap_s=away_s)
    shift.hold(0.5, -1, hand=True)
    shift.hold(shift.stay_s, -1)
    shift.hold(0.4, -1, hand=True)
    shift.hold(shift.gap_s)
    shift.usual(AT + 1)


@fault
def slip(shift: Script) -> None:
    _slip(shift, 0.5)


@fault
def slip_and_chase(shift: Script) -> None:
    _slip(shift, 4)


@fault
def lag_from_start(shift: Script) -> None:
    shift.usual()
    shift.delay_frames(lambda _: LAG_S)


@fault
def lag_from_midway(shift: Script) -> None:
    shift.usual(end=FAULT_FISH + 2)
    start_s = shift.truths[AT - 1].lifted_s
    shift.delay_frames(lambda time_s: min(max(0.75 * (time_s - start_s), 0), LAG_S))


@fault
def partly_on_frame(shift: Script) -> None:
    """The fish is moved to the picture's edge, where the frame is."""
    on_tray = np.abs(shift.plates[AT + 1].astype(int) - shift.tray).max(axis=2) > 0
    by_px = 30 - int(np.flatnonzero(on_tray.any(axis=0))[0])
    moved = np.where(np.roll(on_tray, by_px, 1)[..., None], np.roll(shift.plates[AT + 1], by_px, 1), shift.tray)
    shift.plates = [*shift.plates[: AT + 1], moved, *shift.plates[AT + 2 :]]
    shift.look = "at the frame"
    light_in_the_middle(shift)
    shift.truths[AT + 1].mass_g = 150


@fault
def light_in_the_middle(shift: Script) -> None:
    """Clear of the frame, it may be a thin fish."""
    shift.resize(AT + 1, 150)
    shift.grams[AT + 1] = 113
    shift.usual()
    shift.truths[AT + 1].needs_flag = True


@fault
def unitless_in_lb(shift: Script) -> None:
    def line(grams: float) -> str:
        body = f"+{round(grams / 0.45359237):06}3"
        return f"\x02{body}{reduce(xor, body.encode()):02X}\x03"

    shift.line = line
    shift.usual()


def _late_tag(shift: Script, late_s: float) -> None:
    """It is read after its fish is lifted, and the next fish has no tag."""
    shift.usual(end=AT, tags=True)
    shift.lay(AT)
    shift.stay(AT)
    shift.lift(AT, gap_s=late_s)
    shift.truths[AT].tag, shift.truths[AT].tag_in_time = tag_of(AT), False
    shift.add(tag=f"{tag_of(AT)}\r\n")
    shift.hold(shift.gap_s)
    shift.usual(AT + 1, AT + 2)
    shift.usual(AT + 2, tags=True)


@fault
def late_tag(shift: Script) -> None:
    _late_tag(shift, 0.25)


@fault
def later_tag(shift: Script) -> None:
    _late_tag(shift, 1.5)


@fault
def resolution_change(shift: Script) -> None:
    shift.usual(end=AT)
    shift.look = "small"
    shift.hold(4)
    shift.usual(AT)


@fault
def tagged_fish_shrinks(shift: Script) -> None:
    shift.resize(AT, 22)
    shift.earlier = {tag_of(AT): 60}
    shift.usual(tags=True)
    shift.truths[AT].needs_flag = True


@fault
def grey_frames(shift: Script) -> None:
    shift.look = "grey"
    shift.usual()
