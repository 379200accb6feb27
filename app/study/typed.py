"""Masses as people type them."""

import re
import unicodedata

from resources.messages import UserError, tr


def parse_mass_g(text: str) -> float:
    """Takes full-width digits, a decimal comma and a closing g. `1,234` could be either of two masses."""
    plain = unicodedata.normalize("NFKC", text).replace("。", ".").strip().lower().removesuffix("g").strip()
    if not re.fullmatch(r"[0-9]*[.,]?[0-9]+", plain) or re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", plain):
        raise UserError(tr("“{text}” is not a clear mass. Type grams, such as 352 or 352.5.").format(text=text))
    return float(plain.replace(",", "."))
