"""The words of the shipped protocols in the window's language. What a user has typed or changed stays as typed."""

import tomllib
from functools import cache
from importlib.resources import files

from resources.messages import tr


def landmark_title(name: str, where: str) -> str:
    return tr(_spaced(name)) if (name, where) in _shipped("landmarks", "where") else _spaced(name)


def landmark_place(name: str, where: str) -> str:
    return tr(where) if (name, where) in _shipped("landmarks", "where") else where


def trait_label(name: str, label: str) -> str:
    return tr(label) if (name, label) in _shipped("traits", "label") else label


def protocol_title(name: str) -> str:
    return tr(name) if any(protocol["name"] == name for protocol in _protocols()) else name


def shipped_texts() -> list[str]:
    """All that the functions above can ask a translation of."""
    texts = {protocol["name"] for protocol in _protocols()}
    texts.update(text for name, where in _shipped("landmarks", "where") for text in (_spaced(name), where))
    return sorted(texts | {label for _, label in _shipped("traits", "label")})


def _spaced(name: str) -> str:
    return name.replace("_", " ")


@cache
def _shipped(table: str, key: str) -> set[tuple[str, str]]:
    return {(row["name"], row[key]) for protocol in _protocols() for row in protocol[table]}


@cache
def _protocols() -> list[dict]:
    paths = (files("resources") / "protocols").iterdir()
    return [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths if path.name.endswith(".toml")]
