"""The one place where photo files become pixels, so that every part agrees on their rotation and size."""

import io
import re
import struct
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, TiffImagePlugin

from resources.messages import UserError, tr

Pixels = NDArray[np.uint8]
"""(height, width, 3), blue-green-red. The centre of the top-left pixel is (0, 0), and y counts down."""

PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".bmp", ".webp", ".heic", ".heif", ".hif")
MAX_PHOTO_PIXELS = 120_000_000
MAX_PHOTO_BYTES = 400_000_000
JPEG_QUALITY = 95

_FORMATS = ("JPEG", "PNG", "TIFF", "BMP", "WEBP")
_CAMERA_BITS = (8, 10, 12, 14, 16)
_GLINT_SHARE = 0.001  # of the pixels, which may be brighter than white
_QUARTER_TURNS = (5, 6, 7, 8)
_FLIPS = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}  # OpenCV's code by EXIF orientation; a quarter turn is transposed first
_GARBLED_HEIF_ITEM = re.compile(rb"infe\x02\0\0.{5}[\0-\x7f]{0,3}[\x80-\xff]", re.DOTALL)
_REDUCED = {
    1: cv2.IMREAD_COLOR,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    8: cv2.IMREAD_REDUCED_COLOR_8,
}

# Our own limit applies, with a message; OpenCV's log would repeat that message in its own words.
warnings.simplefilter("ignore", Image.DecompressionBombWarning)
warnings.filterwarnings("ignore", module=r"PIL\.(Tiff|Jpeg|Png)ImagePlugin")  # of odd metadata
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def list_photos(paths: Sequence[Path]) -> list[Path]:
    """A folder stands for the photos in it."""
    photos = []
    for path in paths:
        # Windows shells leave wildcards to the program.
        matches = [path] if path.exists() else sorted(path.parent.glob(path.name))
        if not matches:
            raise UserError(tr("There is no photo or folder {path}. Check its name.").format(path=path))
        for match in matches:
            inside = sorted(file for file in match.glob("[!.]*") if file.suffix.lower() in PHOTO_SUFFIXES)
            photos += inside if match.is_dir() else [match]
    return photos


def read_photo_bytes(path: Path) -> bytes:
    try:
        if (size_bytes := path.stat().st_size) > MAX_PHOTO_BYTES:
            raise _too_large(path.name)
        return path.read_bytes() if size_bytes else b""  # a device or pipe states no size, and may never end
    except OSError as error:
        raise UserError(
            tr("Cannot read the photo {path}: {cause}. Check that it is there, or restore it from a backup.").format(
                path=path, cause=error.strerror
            )
        ) from error


def photo_size_px(data: bytes, name: str) -> tuple[int, int]:
    """Width and height as `decode_photo` gives them, from the header alone."""
    return _header(data, name)[0]


def photo_orientation(path: Path) -> int:
    """The EXIF turn that `decode_photo` applies to a JPEG, PNG or WebP. 1 for none, and for other kinds."""
    try:
        with Image.open(path, formats=_FORMATS) as image:
            # Pillow would decode a whole PNG to look for EXIF at its end.
            orientation = image.getexif().get(ExifTags.Base.Orientation) if "exif" in image.info else 1
    except (OSError, ValueError, SyntaxError, struct.error):
        return 1
    return int(orientation) if orientation in (*_FLIPS, *_QUARTER_TURNS) else 1


def upright_matrix(orientation: int, size_px: tuple[int, int]) -> tuple[NDArray[np.float64], tuple[int, int]]:
    """(3, 3), from pixels as the file stores them to those of the upright photo of `size_px`; and the stored size."""
    turned, flip, matrix = orientation in _QUARTER_TURNS, _FLIPS.get(orientation), np.eye(3)
    for axis, codes in enumerate([(1, -1), (0, -1)]):
        if flip in codes:
            matrix[axis, axis], matrix[axis, 2] = -1, size_px[axis] - 1
    return (matrix[:, [1, 0, 2]], size_px[::-1]) if turned else (matrix, size_px)


def decode_photo(data: bytes, name: str, reduce_by: int = 1) -> Pixels:
    """Upright by its EXIF rotation. `reduce_by` 2, 4 or 8 is quicker, and still notices a cut-off file."""
    size_px, orientation = _header(data, name)
    deep = not orientation or (data.startswith(b"\x89PNG") and data[24] > 8)  # it may have over 8 bits a colour
    if reduce_by > 1 and deep:  # OpenCV's own reduction also gives a turned TIFF the wrong shape
        reduced_px = [max(1, side // reduce_by) for side in size_px]
        return np.asarray(cv2.resize(decode_photo(data, name), reduced_px, interpolation=cv2.INTER_AREA), np.uint8)
    # Pillow and OpenCV read odd metadata differently, so the turn that gave the size is the one applied.
    flags = cv2.IMREAD_ANYDEPTH | cv2.IMREAD_ANYCOLOR if deep else _REDUCED[reduce_by]
    flags |= cv2.IMREAD_IGNORE_ORIENTATION if orientation else 0
    try:
        pixels = _heif_pixels(data) if _is_heif(data) else cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    except (cv2.error, ValueError, EOFError, RuntimeError, SyntaxError) as error:
        raise _damaged(name) from error
    if pixels is None:
        raise _damaged(name)
    if deep:
        tags = _tiff_tags(data) if pixels.dtype != np.uint8 and data[:2] in (b"II", b"MM") else {}
        if pixels.ndim == 3 and tags.get(ExifTags.Base.PlanarConfiguration) == 2:  # OpenCV scrambles these
            text = tr(
                "{name} stores each colour by itself, which cannot be read. Save it as an interleaved TIFF or PNG."
            )
            raise UserError(text.format(name=name))
        pixels = _three_bytes(pixels)
        if tags.get(ExifTags.Base.PhotometricInterpretation) == 0:  # 0 is white
            pixels = 255 - pixels
    if orientation in _QUARTER_TURNS:
        pixels = cv2.transpose(pixels)
    if orientation in _FLIPS:
        pixels = cv2.flip(pixels, _FLIPS[orientation])
    if any(abs(side - whole / reduce_by) >= 1 for side, whole in zip(pixels.shape[1::-1], size_px, strict=True)):
        raise _damaged(name)
    return np.asarray(pixels, np.uint8)


def _header(data: bytes, name: str) -> tuple[tuple[int, int], int]:
    """The upright size and the EXIF orientation, which is 0 for TIFF and HEIC: their libraries turn them."""
    try:
        if _is_heif(data):
            (width, height), orientation = _heif(data).size, 0
        else:
            (width, height), orientation = _pillow_header(data)
        if width * height > MAX_PHOTO_PIXELS:
            raise _too_large(name)
    except Image.DecompressionBombError as error:
        raise _too_large(name) from error
    except (OSError, ValueError, SyntaxError, TypeError, KeyError, EOFError, RuntimeError, struct.error) as error:
        raise _damaged(name) from error
    return (height, width) if orientation in _QUARTER_TURNS else (width, height), orientation


def _pillow_header(data: bytes) -> tuple[tuple[int, int], int]:
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            return image.size, 0 if image.format == "TIFF" else image.getexif().get(ExifTags.Base.Orientation) or 1
    except Image.UnidentifiedImageError:
        tags = _tiff_tags(data)  # Pillow has no mode for a colour TIFF of floats
        width, height = int(tags[ExifTags.Base.ImageWidth]), int(tags[ExifTags.Base.ImageLength])
        return (height, width) if tags.get(ExifTags.Base.Orientation) in _QUARTER_TURNS else (width, height), 0


def _tiff_tags(data: bytes) -> Mapping[int, Any]:
    header = data[: 16 if data[2:3] == b"+" else 8]  # BigTIFF's is longer
    tags, file = TiffImagePlugin.ImageFileDirectory_v2(header), io.BytesIO(data)
    file.seek(tags.next)
    tags.load(file)
    return tags


def _is_heif(data: bytes) -> bool:
    return data[4:8] == b"ftyp"


def _heif(data: bytes) -> Any:
    from pi_heif import open_heif

    if _GARBLED_HEIF_ITEM.search(data):  # the library would crash the whole program
        raise ValueError("item type")
    return open_heif(io.BytesIO(data))


def _heif_pixels(data: bytes) -> NDArray[Any]:
    """By way of Pillow, which copies: an array of the decoder's own memory would outlive it."""
    image = _heif(data).to_pillow()
    return np.array(image) if image.mode == "I;16" else np.array(image.convert("RGB"))[..., ::-1]


def _three_bytes(pixels: NDArray[Any]) -> Pixels:
    """A camera keeps its 10, 12 or 14 bits in 16 and does not say so: the brightest pixels tell, but for hot ones."""
    if pixels.dtype != np.uint8:
        values = np.nan_to_num((pixels[..., :3] if pixels.ndim == 3 else pixels).astype(np.float32), posinf=0, neginf=0)
        step = max(1, min(values.shape[:2]) // 500)
        brightest = float(np.quantile(values[::step, ::step], 1 - _GLINT_SHARE, method="higher"))
        whites = [2**bits - 1 for bits in _CAMERA_BITS]
        is_share = pixels.dtype.kind == "f" and brightest < 16  # floats mostly run from 0 to about 1
        white = (
            (1 if brightest < 2 else brightest)
            if is_share
            else next((one for one in whites if brightest <= one), brightest)
        )
        pixels = np.clip(values * (255 / white) + 0.5, 0, 255).astype(np.uint8)
    return np.ascontiguousarray(np.dstack([pixels] * 3) if pixels.ndim == 2 else pixels[..., :3])


def read_photo(path: Path, reduce_by: int = 1) -> Pixels:
    return decode_photo(read_photo_bytes(path), str(path), reduce_by)


def encode_jpeg(pixels: Pixels) -> bytes:
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()


def _damaged(name: str) -> UserError:
    return UserError(
        tr(
            "{name} is damaged, or is no JPEG, PNG, TIFF, BMP, WebP or HEIC photo. Copy it again from its source."
        ).format(name=name)
    )


def _too_large(name: str) -> UserError:
    return UserError(
        tr("{name} is over {megapixels} megapixels or {megabytes} MB. Save a smaller copy.").format(
            name=name, megapixels=MAX_PHOTO_PIXELS // 10**6, megabytes=MAX_PHOTO_BYTES // 10**6
        )
    )
