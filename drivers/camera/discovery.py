"""Finding cameras by name. An index changes whenever another camera is plugged in."""

from dataclasses import dataclass

from drivers.camera.backends import BACKENDS, system_backends
from drivers.camera.settings import CameraSettings
from drivers.device import DeviceError
from resources.messages import tr


@dataclass(frozen=True)
class CameraInfo:
    name: str
    identity: str
    backend: str
    index: int


def find_cameras() -> list[CameraInfo]:
    """Slow on some PCs: call it off the UI thread."""
    from cv2_enumerate_cameras import enumerate_cameras

    return [
        CameraInfo(camera.name, camera.path or "", backend, camera.index)
        for backend in system_backends()
        for camera in enumerate_cameras(BACKENDS[backend].api)
    ]


def choose_camera(settings: CameraSettings, cameras: list[CameraInfo]) -> CameraInfo:
    """The same camera, even in another socket; never merely the first that there is."""
    backend = settings.backend or system_backends()[0]
    named = [camera for camera in cameras if (camera.name, camera.backend) == (settings.name, backend)]
    matches = [camera for camera in named if camera.identity == settings.identity] or named
    if not matches:
        raise DeviceError(
            tr("The camera {name} was not found. Plug it in, or choose another on the Set up page.").format(
                name=settings.name
            )
        )
    if len(matches) > 1:
        raise DeviceError(
            tr("Several cameras are called {name}. Choose one again on the Set up page.").format(name=settings.name)
        )
    return matches[0]
