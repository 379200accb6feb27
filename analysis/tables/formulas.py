"""Keeping a text cell of a CSV file from running as a formula, in a way that reading undoes."""

import re

_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]")


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
