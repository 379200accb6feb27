import numpy as np
from PySide6.QtCore import QObject, QSize

from app.gui.tasks import Tasks
from app.gui.widgets.thumbnails import Thumbnails
from app.study.store import Study
from drivers.photos import encode_jpeg


def test_thumbnails_fit_their_size_and_only_the_latest_are_kept(qtbot, tmp_path):
    jpeg = encode_jpeg(np.full((300, 600, 3), (0, 0, 255), np.uint8))
    owner = QObject()
    tasks = Tasks(owner)
    with Study.create(tmp_path / "study") as study:
        fish = study.fish.add("a")
        photos = [study.photos.add(data, "a", ".jpg", (600, 300)) for data in (jpeg, jpeg, b"damaged")]
        first, second, damaged = study.records.get_many([study.records.add(fish, photo) for photo in photos])
        thumbnails = Thumbnails(owner, tasks, study.photos, QSize(60, 60), capacity=2)
        for record in (first, second, damaged):
            with qtbot.waitSignal(thumbnails.ready):
                assert thumbnails.get(record) is None
        assert thumbnails.get(second).size() == QSize(60, 30)
        assert thumbnails.get(second).toImage().pixelColor(9, 9).red() > 240
        assert thumbnails.get(damaged).isNull()
        assert thumbnails.get(first) is None
        tasks.close()
