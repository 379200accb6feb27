import cv2
import numpy as np

from analysis.vision.outline.finding import find_outline, lies_clear
from drivers.clock import ManualClock
from drivers.simulated.rig import SimulatedRig


def test_a_fish_lies_clear_on_the_backdrop_but_not_before_a_face():
    rig = SimulatedRig(ManualClock())
    rig.place(fish := rig.new_fish("F2", centre_mm=(0, 0)))
    photo = rig.photograph()
    polygon = find_outline(photo)
    assert lies_clear(polygon, photo)
    faced = cv2.circle(photo.copy(), tuple(map(round, rig.landmarks_px(fish)["eye_front"])), 180, (50, 50, 60), -1)
    assert not lies_clear(polygon, np.where(rig.silhouette(fish)[..., None], photo, faced))
