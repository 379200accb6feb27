import cv2
import numpy as np

from analysis.vision.quality import photo_faults
from drivers.photos import read_photo


def test_real_photos_pass_until_they_are_blurred_or_shaken(shared_data):
    for path in sorted(shared_data.glob("fish/[cs]*/*.[jJ]*")):
        photo = read_photo(path)
        streak = np.full((1, photo.shape[1] // 35), 1 / (photo.shape[1] // 35))
        assert "blurred" not in photo_faults(photo), path.name
        assert "blurred" in photo_faults(cv2.GaussianBlur(photo, (0, 0), photo.shape[1] / 200)), path.name
        assert "blurred" in photo_faults(cv2.filter2D(photo, -1, streak)), path.name


def test_a_white_backdrop_is_no_glare_but_a_white_patch_on_the_fish_is():
    photo = np.full((200, 400, 3), 255, np.uint8)
    cv2.ellipse(photo, (200, 100), (180, 70), 0, 0, 360, (90, 140, 160), -1)
    assert photo_faults(photo) == []
    cv2.circle(photo, (180, 100), 30, (255, 255, 255), -1)
    assert photo_faults(photo) == ["glare"]
