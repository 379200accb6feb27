"""Text files as people save them."""

from pathlib import Path

from charset_normalizer import from_bytes

from resources.messages import UserError, tr

_CODE_PAGES = ["utf_8", "utf_16", "gb18030", "cp1252"]


def read_bytes(path: Path, max_bytes: int) -> bytes:
    try:
        if (size_bytes := path.stat().st_size) <= max_bytes:
            with path.open("rb") as file:
                data = file.read() if size_bytes else file.read(max_bytes + 1)  # a pipe states no size
            if len(data) <= max_bytes:
                return data
    except OSError as error:
        raise UserError(
            tr("Cannot read {path}: {cause}. Check the name and the folder.").format(path=path, cause=error.strerror)
        ) from error
    raise UserError(
        tr("{path} is over the limit of {megabytes:g} MB for such a file. Check it, or split it.").format(
            path=path, megabytes=max_bytes / 10**6
        )
    )


def read_text(path: Path, max_bytes: int) -> str:
    # With every code page allowed, GBK is taken for Korean. Columns of numbers are no prose, so the library's tests
    # for tidy language are loosened, and its ranking yields to bytes that are valid UTF-8.
    matches = from_bytes(read_bytes(path, max_bytes), cp_isolation=_CODE_PAGES, threshold=10, language_threshold=1)
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None:
        raise UserError(tr("{path} is not a text file that can be read. Save it as UTF-8.").format(path=path))
    return str(match)
