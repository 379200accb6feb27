"""Which picture shows the fish that the scale is weighing.

A stamp says when a picture arrived, not when it was taken, so the two stories are counted against each other. Each
load that the scale has felt is owed by the camera until the picture has shown it come and go. With nothing owed, the
fish in the picture can only be the one on the plate, however late the camera is.
"""

import math
from typing import NamedTuple

from analysis.vision.plate.sight import Content, Figure
from app.station.capture.observation import Picture
from app.station.capture.thresholds import LIMITS
from app.station.capture.weighing import Load
from drivers.camera.base import Frame


class Stay(NamedTuple):
    """From when something came to when it had gone, on the scale or in the picture."""

    came_s: float
    gone_s: float
    seen: bool = False  # the picture is known to have shown this load


class Pairing(NamedTuple):
    """A live camera's account."""

    frame_s: float | None = None
    busy_since_s: float | None = None  # None while the picture shows the bare plate
    visit: Stay = Stay(-math.inf, -math.inf)  # the last that the picture showed
    owed: tuple[Stay, ...] = ()
    lag_s: float = LIMITS.first_lag_s  # as the last lift showed it; it errs long
    held_up_s: float = 0.0  # how long the frames last stopped for, if no load has been matched since
    trusted_from_s: float = -math.inf  # earlier frames may show what the scale did not feel
    late: bool = False

    @property
    def shows_bare_plate(self) -> bool:
        return self.frame_s is not None and self.busy_since_s is None and not self.owed

    def distrust(self, at_s: float) -> "Pairing":
        return self._replace(trusted_from_s=max(self.trusted_from_s, at_s + LIMITS.most_lag_s))

    def overdue(self, now_s: float) -> bool:
        return bool(self.owed) and now_s - self.owed[0].gone_s > LIMITS.most_lag_s + LIMITS.match_s

    def most_lag_s(self, load: Load, still_since_s: float) -> float:
        """A fish cannot lie still in the picture before it has reached the scale and the hand has left."""
        after_s = still_since_s - load.arrived_s
        if self.busy_since_s is None or after_s < -LIMITS.scale_delay_s:
            return LIMITS.most_lag_s
        measured_s = max(self.lag_s, self.busy_since_s - load.arrived_s + LIMITS.hand_s)
        if load.earlier or load.broken_s > load.arrived_s:  # the picture in view may be of another weight or fish
            return min(after_s + LIMITS.hand_s, max(measured_s, LIMITS.most_lag_s))
        return min(after_s - LIMITS.hand_s, measured_s + LIMITS.lag_growth * (after_s - LIMITS.hand_s))

    def was_bare_during(self, load: Load, streams: bool) -> bool:
        """Since its zero was read: so there was a wipe, or a fish, that the scale did not tell of."""
        return self.visit.gone_s - self.lag_s > load.arrived_s or (not streams and self.visit.came_s > load.arrived_s)


def follow_picture(pairing: Pairing, picture: Picture, bare: bool) -> Pairing:
    at_s = picture.frame.arrived_s
    if pairing.frame_s is not None and (gap_s := at_s - pairing.frame_s) > LIMITS.frame_gap_s:
        pairing = pairing._replace(lag_s=pairing.lag_s + gap_s, held_up_s=gap_s)
    if picture.sight.content is Content.UNKNOWN:  # it cannot tell what comes and goes
        return Pairing(at_s, at_s, trusted_from_s=pairing.trusted_from_s, late=pairing.late)
    since_s = pairing.busy_since_s
    if since_s is None or not bare:
        return pairing._replace(frame_s=at_s, busy_since_s=at_s if since_s is None and not bare else since_s)
    return _settle(pairing._replace(frame_s=at_s, busy_since_s=None, visit=Stay(since_s, at_s)))


def owe(pairing: Pairing, load: Stay) -> Pairing:
    if not load.seen:  # its picture may be still to come, and from far behind if the camera is slow already
        slow = pairing.owed or pairing.lag_s > LIMITS.most_lag_s - LIMITS.match_s
        pairing = pairing.distrust(load.gone_s + (LIMITS.quiet_s - LIMITS.most_lag_s if slow else 0))
    pairing = pairing._replace(owed=(*pairing.owed[-LIMITS.kept_sizes :], load))
    return _settle(pairing) if pairing.busy_since_s is None else pairing


def _settle(pairing: Pairing) -> Pairing:
    """Take off the loads that the last visit accounts for. One visit can hold several, if the hand never left."""
    visit, owed = pairing.visit, pairing.owed
    lags_s = [visit.gone_s - load.gone_s for load in owed]
    if not owed or pairing.late:
        paid = [len(owed)] if owed and _is_back_in_step(pairing, lags_s) else []
    else:
        start_lag_s = visit.came_s - owed[0].came_s - LIMITS.match_s
        paid = [
            count
            for count, lag_s in enumerate(lags_s, 1)
            if lag_s >= -LIMITS.match_s and start_lag_s <= min(lag_s, LIMITS.most_lag_s)
        ] or [1] * (owed[0].seen and lags_s[0] >= -2 * LIMITS.match_s)
    if not paid:
        return pairing
    count = min(paid, key=lambda count: abs(lags_s[count - 1] - pairing.lag_s))
    lag_s = min(max(lags_s[count - 1], min(pairing.lag_s, LIMITS.most_lag_s) - LIMITS.match_s, 0), LIMITS.most_lag_s)
    return pairing._replace(owed=owed[count:], lag_s=lag_s, held_up_s=0, late=False)


def _is_back_in_step(pairing: Pairing, lags_s: list[float]) -> bool:
    """After a stop, the frames were either lost, or they all come late by its length."""
    start_lag_s = pairing.visit.came_s - pairing.owed[-1].came_s
    delayed = any(
        pairing.held_up_s - LIMITS.match_s < lag_s < pairing.lag_s + LIMITS.most_lag_s for lag_s in lags_s[:-1]
    )
    return not delayed and max(abs(start_lag_s), abs(lags_s[-1])) <= LIMITS.match_s < pairing.held_up_s


class Files(NamedTuple):
    """A watched folder's account. A fish that leaves with no file owes one scene, which may yet come."""

    owed: int = 0
    owed_s: float = -math.inf  # when the last such fish left
    recent: tuple[tuple[float, Figure], ...] = ()  # each scene, with when it first came
    newest: Frame | None = None

    def owed_at(self, now_s: float) -> int:
        return self.owed if now_s - self.owed_s < LIMITS.owed_file_s else 0

    def owe(self, now_s: float) -> "Files":
        return self._replace(owed=self.owed_at(now_s) + 1, owed_s=now_s)


class Shot(NamedTuple):
    """The newest file that came during a load."""

    picture: Picture
    own: bool  # it is known to show this load
    after_debt: bool  # an earlier fish's scene was still owed when one of this load's files came
    spare: bool  # a scene has come that no earlier fish was owed


def take_file(files: Files, picture: Picture, last: Shot | None, since_s: float) -> tuple[Files, Shot]:
    """Where a scene was owed, it takes a second photo of the same scene to show whose it is."""
    at_s, figure, owed = picture.frame.arrived_s, picture.sight.figure, files.owed_at(picture.frame.arrived_s)
    assert figure
    after_debt, spare = bool(owed or (last and last.after_debt)), bool(last and last.spare)
    first_s = next((first_s for first_s, scene in files.recent if figure.lies_like(scene)), None)
    if first_s is None:
        recent = (*files.recent[-LIMITS.kept_figures :], (at_s, figure))
        files = Files(max(owed - 1, 0), files.owed_s, recent, picture.frame)
        return files, Shot(picture, not after_debt, after_debt, spare or not owed)
    newest = first_s >= max(since_s, files.recent[-1][0])
    own = newest and (spare or at_s - files.owed_s >= LIMITS.late_file_s)
    return files._replace(owed=0 if own else owed, newest=picture.frame), Shot(picture, own, after_debt, spare or own)
