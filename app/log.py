"""The log file, for errors that are not the user's to mend."""

import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path

from app.settings import home


def start_log() -> Path | None:
    """Its path, or None where it cannot be written."""
    path = home() / "fishstation.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        log = RotatingFileHandler(path, maxBytes=1_000_000, backupCount=2, encoding="utf-8", errors="backslashreplace")
    except OSError:
        return None
    logging.basicConfig(handlers=[log], format="%(asctime)s %(levelname)s %(name)s: %(message)s", force=True)
    return path
