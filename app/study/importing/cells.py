"""A table's cells as the study stores them: missing words empty, sexes in one spelling, tags with all their digits."""

import re
import unicodedata
from decimal import Decimal

from analysis.tables.layout import MISSING
from drivers.tags.spelling import ISO_DIGITS, normal_form, stored_form

PLACEHOLDERS = (-99, -999, -9999, -99.9, -999.9)
_NOTHING = MISSING | {"none", "unknown", "unk", "nd", "n.d.", "missing", "无", "未知", "不详", "空"}
_SEXES = {
    **dict.fromkeys(("m", "male", "males", "♂", "雄", "雄性", "雄鱼", "公", "macho", "mâle", "hann"), "male"),
    **dict.fromkeys(("f", "female", "females", "♀", "雌", "雌性", "雌鱼", "母", "hembra", "femelle"), "female"),
    **dict.fromkeys(("fêmea", "femea", "hunn", "メス"), "female"),
    "オス": "male",
}
_STATUSES = {
    **dict.fromkeys(("alive", "live", "living", "存活", "活", "正常"), "alive"),
    **dict.fromkeys(("dead", "died", "mort", "mortality", "死亡", "死"), "dead"),
    **dict.fromkeys(("culled", "cull", "淘汰"), "culled"),
    **dict.fromkeys(("moved", "transferred", "转出"), "moved"),
    **dict.fromkeys(("tag_lost", "tag lost", "lost tag", "标签丢失", "掉标"), "tag_lost"),
}
# A Chinese input method types Ａ０１ for A01.
_HALF_WIDTH = {code + 0xFEE0: code for code in range(128) if chr(code).isalnum() or chr(code) in "-._"}
_EXPONENT = re.compile(r"([0-9])(?:[.,]([0-9]+))?E\+([0-9]{2,3})", re.IGNORECASE)


def is_missing(text: str) -> bool:
    return text.casefold() in MISSING


def detail(role: str, text: str) -> str:
    """In a column of the user's own, "none" can be an answer. In these it is not."""
    if role in ("note", "measurement_note"):
        return "" if is_missing(text) else text
    if text.casefold() in _NOTHING or (text in ("0", "0.0") and role in ("sire", "dam", "tag")):
        return ""
    if role == "sex":
        return sex(text) or text
    text = _whole_number(text.translate(_HALF_WIDTH))
    return _tag(text) if role == "tag" else text


def sex(text: str) -> str:
    return _SEXES.get(
        re.sub(r"(?<=.) ?\(.\)$", "", unicodedata.normalize("NFKC", text)).casefold().rstrip(".\ufe0f"), ""
    )


def sex_codes(header: str) -> dict[str, str]:
    """From a header such as "Sex (1=M, 2=F)" or "性别（雄1雌2）"."""
    words = re.findall(r"\d|[a-z]+|[雌雄公母♀♂]", unicodedata.normalize("NFKC", header).casefold())
    words = [word for word in words if word.isdigit() or sex(word)]
    pairs = [sorted(pair) for pair in zip(words[::2], words[1::2], strict=False)]
    return {code: sex(word) for code, word in pairs} if all(one.isdigit() and sex(two) for one, two in pairs) else {}


def status(text: str) -> str:
    return _STATUSES.get(text.casefold(), "")


def loose_id(fish_id: str) -> str:
    text = unicodedata.normalize("NFKC", fish_id).casefold()
    return text.lstrip("0") if text.isdecimal() else text


def words_among_tags(texts: set[str]) -> set[str]:
    """Such as "no tag" and "lost", which many fish would share."""
    words = {text for text in texts if text and not re.search(r"\d", text) and not normal_form(text)}
    return words if len(words) <= len(texts - words - {""}) else set()


def is_rounded(text: str) -> bool:
    """Whether a spreadsheet has kept only the first digits of a long number, as in 9.99E+14."""
    return bool(_EXPONENT.fullmatch(text))


def is_pit_tag(text: str) -> bool:
    return len(normal_form(_tag(_whole_number(text))) or "") == ISO_DIGITS


def _whole_number(text: str) -> str:
    """Undoes a spreadsheet's number formats, where no digit is lost. 3.0 may be a name: see `without_decimals`."""
    if (found := _EXPONENT.fullmatch(text)) and len(found[2] or "") == int(found[3]):
        return f"{Decimal(text.replace(',', '.')):f}"
    if found := re.fullmatch(r"""(?:'|=")?([0-9]{9,}|[0-9]{1,3}(?:[, .'][0-9]{3}){3,})(?:[.,]0{1,2})?"?""", text):
        return re.sub(r"\D", "", found[1])
    return text


def _tag(text: str) -> str:
    """As a number, a tag loses the zeros at its start, or at its end if it is written with a point."""
    if re.fullmatch(r"[0-9]{3}[.,][0-9]{7,12}", text):
        return normal_form(text.replace(",", ".").ljust(ISO_DIGITS + 1, "0")) or text
    if re.fullmatch(r"[0-9]{14}", text):
        return normal_form(f"0{text}") or text
    if re.fullmatch(r"3[D-E][0-9A-F]{11}", text.upper()):  # hexadecimal, without its point
        return normal_form(f"{text[:3]}.{text[3:]}") or text
    return stored_form(text)


def without_decimals(texts: set[str]) -> dict[str, str]:
    """A column of 1.0, 2.0 and 3.0 was whole numbers. Beside 1.1, the name 1.0 stays."""
    dotted = [text for text in texts if re.fullmatch(r"\d+[.,]\d+", text)]
    return {text: text[:-2] for text in dotted} if all(text[-2:] in (".0", ",0") for text in dotted) else {}
