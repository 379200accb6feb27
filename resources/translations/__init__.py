"""Qt's translation files: LANGUAGE.ts is edited, and LANGUAGE.qm is compiled from it."""

from pathlib import Path

FOLDER = Path(__file__).parent
LANGUAGES = {"en": "English", "zh_CN": "简体中文"}  # by locale, each named in itself
