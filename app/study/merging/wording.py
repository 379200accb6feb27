"""A merge in the user's words."""

from typing import Any

from app.study.measurements.columns import detail_titles, life_titles
from app.study.notes import some
from app.study.storage.edit_counts import CALIPERS, MARKS
from resources.messages import tr

BLIND_MARKS = "blind marks"


def taken_sentence(title: str, from_other: bool) -> str:
    """For `Notes`."""
    title = title.replace("{", "{{").replace("}", "}}")  # a field's name is the user's text
    if from_other:
        return f"{title}: " + tr("taken from the other study ({count}): {names}.")
    return f"{title}: " + tr("this study's value was kept, as you chose ({count}): {names}.")


def conflict_line(part: str, title: str, fish_id: str, other: str, ours: Any, theirs: Any) -> str:
    if part in (MARKS, BLIND_MARKS):
        names = some(sorted(name for name in ours.keys() | theirs.keys() if ours.get(name) != theirs.get(name)))
        text = tr("{id}, {part}: {other} differs in {names}. This study's are in use.")
        return text.format(id=fish_id, part=title, other=other, names=names)
    text = tr("{id}, {part}: {ours} here, {theirs} in {other}. This study's is in use.")
    return text.format(id=fish_id, part=title, ours=_shown(part, ours), theirs=_shown(part, theirs), other=other)


def part_titles() -> dict[str, str]:
    return {
        "id": tr("Id"),
        **detail_titles(),
        **life_titles(),
        "fish": tr("Which fish"),
        "time": tr("Time"),
        "operator": tr("Operator"),
        "mass": tr("Mass"),
        "source": tr("Source"),
        "photo": tr("Photo"),
        "scale": tr("Calibration"),
        "flags": tr("Flags"),
        "bin": tr("Bin"),
        MARKS: tr("Landmarks"),
        BLIND_MARKS: tr("Blind landmarks"),
        CALIPERS: tr("Caliper readings"),
    }


def _shown(part: str, values: dict[str, Any]) -> str:
    if part == "bin":
        return tr("in the bin") if values["binned"] else tr("not in the bin")
    if part == CALIPERS:
        return ", ".join(f"{trait} {length_mm:g} mm" for trait, length_mm in values.items())
    if values.get("mass_g"):
        return f"{values['mass_g']:g} g"
    if values.get("calibration_key"):
        return tr("calibration {number}").format(number=values["calibration_key"])
    if values.get("units_per_px"):
        return f"{values['units_per_px']:g} {values['scale_unit'] or '?'}/px"
    if part == "status":
        return " ".join(values.values()).strip()
    first = next(iter(values.values()))
    return f'"{first}"' if first not in (None, "") else tr("empty")
