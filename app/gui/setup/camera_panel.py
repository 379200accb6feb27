"""Choosing the camera and seeing what it makes of its settings."""

from typing import Any

from PySide6.QtWidgets import QFormLayout, QGroupBox, QVBoxLayout

from app.gui.setup.parts import Choice, show_status
from app.gui.widgets.labels import Badge, Label, Tone
from app.gui.widgets.live_view import LiveView
from app.gui.widgets.parts import ask_for_folder, button, row
from app.gui.workspace import Workspace
from drivers.camera.backends import system_backends
from drivers.camera.discovery import CameraInfo, find_cameras
from drivers.camera.opencv_camera import OpenCvCamera
from drivers.camera.settings import CameraSettings
from resources.messages import tr

SIZES_PX = ((3840, 2160), (3264, 2448), (2592, 1944), (2048, 1536), (1920, 1080), (1600, 1200), (1280, 720), (640, 480))
SHUTTER_SPEEDS = (8, 16, 32, 64, 128, 256, 512, 1024, 2048)  # Windows takes only powers of two
TEMPERATURES_K = (2800, 3200, 3600, 4000, 4500, 5000, 5500, 6000, 6500)
SOURCE_FIELDS = {"name", "identity", "backend", "folder"}


class CameraPanel(QGroupBox):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Camera"))
        self._workspace = workspace
        self._cameras: list[CameraInfo] = []
        self.source: Choice[dict[str, Any]] = Choice(lambda fields: self._change(**fields))
        self.resolution: Choice[tuple[int, int] | None] = Choice(self._change_size)
        self.exposure: Choice[float | None] = Choice(lambda value: self._change(exposure_ms=value))
        self.white_balance: Choice[int | None] = Choice(lambda value: self._change(white_balance_k=value))
        self.size_given, self.exposure_given, self.white_balance_given = Label(), Label(), Label()
        self.status = Badge()
        self.view = LiveView(workspace)
        search, self.watch = button(tr("Search"), self.search), button(tr("Watch a folder…"), self._choose_folder)
        form = QFormLayout()
        form.addRow(tr("Camera"), row(self.source, search, self.watch))
        for title, choice, given in (
            (tr("Resolution"), self.resolution, self.size_given),
            (tr("Exposure"), self.exposure, self.exposure_given),
            (tr("White balance"), self.white_balance, self.white_balance_given),
        ):
            line = row(choice, given)
            line.setStretch(0, 1)
            line.setStretch(1, 1)
            form.addRow(title, line)
        layout = QVBoxLayout(self)
        layout.addLayout(form)
        layout.addWidget(self.status)
        layout.addWidget(self.view, 1)
        for widget in (self.source, search, self.watch):
            widget.setEnabled(not workspace.rig)
        self._show_settings()

    @property
    def _settings(self) -> CameraSettings:
        return CameraSettings() if self._workspace.rig else self._workspace.settings.camera

    def search(self) -> None:
        if not self._workspace.rig:
            self._workspace.tasks.run(find_cameras, self._found)

    def refresh(self) -> None:
        camera = self._workspace.camera
        frame = camera.latest() if camera else None
        given = camera.read_back if isinstance(camera, OpenCvCamera) and frame else None
        self.size_given.setText(tr("Gives {size}").format(size=_size(frame.size_px)) if frame else "")
        for label, value, text in (
            (self.exposure_given, given and given.exposure_ms, tr("Reports {value:.4g} ms")),
            (self.white_balance_given, given and given.white_balance_k, tr("Reports {value} K")),
        ):
            label.setText(text.format(value=value) if value else tr("Not reported") if given else "")
        if given and given.refusals:
            self.status.say(Tone.WARNING, " ".join(given.refusals))
            return
        if camera and not camera.streams:
            working = tr("The last photo arrived whole.") if frame else tr("Watching. Take a photo to test it.")
        else:
            working = tr("The picture is live.")
        unchosen = tr("Choose a camera.") if self._cameras else tr("No camera found. Plug one in and press Search.")
        show_status(self.status, camera, unchosen, working)

    def _found(self, cameras: list[CameraInfo]) -> None:
        self._cameras = cameras
        self._show_settings()

    def _show_settings(self) -> None:
        settings = self._settings
        nothing = CameraSettings().model_dump(include=SOURCE_FIELDS)
        sources = [(tr("Simulated camera") if self._workspace.rig else tr("None"), nothing)]
        sources += [
            (self._label(camera), nothing | {key: getattr(camera, key) for key in ("name", "identity", "backend")})
            for camera in self._cameras
        ]
        folder = tr("Folder {path}").format(path=settings.folder)
        self.source.offer(
            sources, settings.model_dump(include=SOURCE_FIELDS), folder if settings.folder else settings.name
        )
        self.resolution.offer([(tr("Largest"), None), *((_size(size), size) for size in SIZES_PX)], settings.size_px)
        exposures = [(f"1/{speed} s ({1000 / speed:.3g} ms)", 1000 / speed) for speed in SHUTTER_SPEEDS]
        self.exposure.offer([(tr("Automatic"), None), *exposures], settings.exposure_ms)
        temperatures = [(f"{kelvin} K", kelvin) for kelvin in TEMPERATURES_K]
        self.white_balance.offer([(tr("Automatic"), None), *temperatures], settings.white_balance_k)
        for choice in (self.resolution, self.exposure, self.white_balance):
            choice.setEnabled(bool(settings.name and not settings.folder))

    def _label(self, camera: CameraInfo) -> str:
        namesakes = [each for each in self._cameras if (each.name, each.backend) == (camera.name, camera.backend)]
        name = f"{camera.name} #{namesakes.index(camera) + 1}" if len(namesakes) > 1 else camera.name
        return name if camera.backend == system_backends()[0] else f"{name} ({camera.backend})"

    def _choose_folder(self) -> None:
        title = tr("The folder into which the camera's program saves")
        if folder := ask_for_folder(self, title, self._settings.folder):
            self._change(name="", identity="", backend="", folder=str(folder))

    def _change_size(self, size_px: tuple[int, int] | None) -> None:
        if size_px != self._settings.size_px:
            self._change(size_px=size_px)
            self._workspace.notice.emit(
                tr("A calibration holds for one resolution only. Calibrate again for this one.")
            )

    def _change(self, **fields: Any) -> None:
        settings = self._settings.model_copy(update=fields)
        if settings != self._settings:
            self._workspace.use_camera(settings)
            self._show_settings()


def _size(size_px: tuple[int, int]) -> str:
    return f"{size_px[0]} × {size_px[1]}"
