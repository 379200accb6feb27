"""Numbers as people type them."""

import math
import re
import unicodedata
from contextlib import suppress

from resources.messages import UserError, tr

_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")  # thousands, or a decimal comma


def plain_typed(text: str) -> str:
    """In lower case, and without the full-width forms and the full stop of a Chinese input method."""
    return unicodedata.normalize("NFKC", text).replace("。", ".").strip().lower()


def typed_number(text: str) -> float | None:
    """Takes full-width digits and a decimal comma. `1,234` could be either of two numbers, and is none."""
    plain = plain_typed(text)
    with suppress(ValueError):
        if not _AMBIGUOUS.fullmatch(plain) and math.isfinite(number := float(plain.replace(",", "."))):
            return number
    return None


def parse_mass_g(text: str) -> float:
    """Takes full-width digits, a decimal comma and a closing g. `1,234` could be either of two masses."""
    plain = plain_typed(text).removesuffix("g").strip()
    if not re.fullmatch(r"[0-9]*[.,]?[0-9]+", plain) or _AMBIGUOUS.fullmatch(plain):
        raise UserError(tr("“{text}” is not a clear mass. Type grams, such as 352 or 352.5.").format(text=text))
    return float(plain.replace(",", "."))
