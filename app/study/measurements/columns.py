"""Every column of the table of measurements, defined once for the Data page, exports, checks and analyses.

To add a column, add one `Column` below.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from analysis.breeding.growth import CONDITION, DAYS, GAIN, GROWTH, fulton, meanings
from analysis.morphometry.protocol import MASS, Protocol, Trait
from analysis.tables.headers import MILLIMETRES, read_header
from app.study.measurements.areas import SIDE_AREA, side_areas_mm2
from app.study.measurements.flags import flag_labels
from app.study.measurements.measuring import Batch
from app.study.storage.fields import Field, Kind, Level
from app.study.storage.fish import Status
from app.study.storage.records import Record
from app.study.store import Study
from resources.messages import tr
from resources.protocol_texts import trait_label

Values = Callable[[Batch], Any]
"""One value for each record of a batch: text, or a number that is NaN or None where there is none."""


@dataclass(frozen=True)
class Column:
    name: str  # in files and commands, the same in every language
    label: str
    values: Values
    topic: Literal["identity", "trait", "ratio", "rate", "field", "origin"]
    kind: Literal["number", "text", "date"] = "text"
    unit: str = ""
    about: str = ""
    number_format: str = ".10g"  # on screen
    words: Values | None = None  # on screen, where a file has codes
    editable: bool = False
    usual: bool = True  # shown until the user chooses columns
    by_hand: bool = False  # lengths taken by hand give it too
    field: Field | None = None  # of the user's own

    @property
    def title(self) -> str:
        return f"{self.label} ({self.unit})" if self.unit else self.label

    @property
    def needs_points(self) -> bool:
        return (self.topic in ("trait", "ratio") and not self.editable) or (self.name == CONDITION and not self.by_hand)

    def texts(self, batch: Batch) -> Sequence[str]:
        """As the window shows them."""
        values = (self.words or self.values)(batch)
        if self.kind != "number":
            return values
        return ["" if value is None or value != value else format(value, self.number_format) for value in values]


def detail_titles() -> dict[str, str]:
    return {
        "group": tr("Group"),
        "tag": tr("Tag"),
        "family": tr("Family"),
        "tank": tr("Tank"),
        "sex": tr("Sex"),
        "note": tr("Note"),
    }


def life_titles() -> dict[str, str]:
    return {
        "sire": tr("Sire"),
        "dam": tr("Dam"),
        "hatch_date": tr("Hatch date"),
        "status": tr("Status"),
        "status_date": tr("Status since"),
        "measurement_note": tr("Note on the day"),
    }


def status_titles() -> dict[str, str]:
    return dict(zip(Status, (tr("alive"), tr("dead"), tr("culled"), tr("moved"), tr("tag lost")), strict=True))


def columns(study: Study) -> dict[str, Column]:
    """By name, in the order of an export."""
    titles = {"id": tr("Id"), **detail_titles(), **life_titles()}
    fish_id, group, *details = (
        Column(
            name,
            title,
            _stored(name),
            "identity",
            "date" if name.endswith("_date") else "text",
            words=_status_words if name == "status" else None,
            editable=True,
            usual=name != "status_date",
        )
        for name, title in titles.items()
    )
    fields = list(study.fields.all().values())
    first, last = [fish_id, group, *_traits(study.protocol), *_rates(study.protocol, fields), *details], list(_origin())
    taken = {column.name for column in first + last}
    own = [_own(field, field.name in taken) for field in fields]
    return {column.name: column for column in first + own + last}


def _own(field: Field, name_is_taken: bool) -> Column:
    """A later protocol may bring a trait of the field's name."""

    def values(batch: Batch) -> list[Any]:
        keys = batch.stored["fish_key" if field.level is Level.FISH else "key"]
        found, empty = batch.study.fields.values(field.name, keys), None if field.kind is Kind.NUMBER else ""
        return [found.get(key, empty) for key in keys]

    name = f"{field.name} (own)" if name_is_taken else field.name
    label = re.sub(rf"\s*[(（\[/_]\s*{re.escape(field.unit)}\s*[)）\]]?$", "", name) if field.unit else name
    label = tr("Keep or cull") if name == "keep_or_cull" else label  # where Breeding saves a selection
    kind: Any = "text" if field.kind is Kind.CHOICE else field.kind.value
    return Column(name, label, values, "field", kind, field.unit, editable=True, field=field)


def _status_words(batch: Batch) -> list[str]:
    return list(map(status_titles().__getitem__, batch.stored["status"]))


def _stored(name: str) -> Values:
    return lambda batch: batch.stored[name]


def _measured(name: str) -> Values:
    return lambda batch: batch.measured.columns[name]


def _traits(protocol: Protocol) -> Iterator[Column]:
    def side_areas(batch: Batch) -> Any:
        return side_areas_mm2(batch.study, batch.records, batch.measured.points)

    units = {MASS: "g"} | {trait.name: "mm" if trait.length_power == 1 else "1/mm" for trait in protocol.traits}
    yield Column("mass_g", tr("Mass"), _stored("mass_g"), "trait", "number", "g", tr("BM, body mass"), editable=True)
    for trait in protocol.traits:
        if trait.exported:
            words = re.split("[,，]", trait_label(trait.name, trait.label))[0]  # a remark may follow
            label, unit = f"{words[:1].upper()}{words[1:]} {trait.name}".strip(), units[trait.name]
            about, digits = trait_definition(protocol, trait), ".2f" if unit == "mm" else ".5f"
            yield Column(trait.column, label, _measured(trait.column), "trait", "number", unit, about, digits)
    for ratio in protocol.ratios:
        top, bottom = ratio.split("/")
        unit = "" if units[top] == units[bottom] else f"{units[top]} / {units[bottom]}"
        about = tr("{top} divided by {bottom}").format(top=top, bottom=bottom)
        yield Column(ratio, ratio, _measured(ratio), "ratio", "number", unit, about, ".4f", usual=False)
    about = tr("area inside the body outline, without fins; empty while the outline is in doubt")
    yield Column(SIDE_AREA, tr("Side area"), side_areas, "trait", "number", "mm²", about, ".0f", usual=False)


def bound_columns(protocol: Protocol) -> dict[str, Column]:
    """An export gains these when some of its points were accepted without review."""

    def bounds(trait: str) -> Values:
        return lambda batch: [found.get(trait) for found in batch.bounds]

    about = tr("half-width of the trait's 95% interval, in % of body length, where points were accepted unreviewed")
    return {
        (name := f"{one.name}_bound_pct"): Column(
            name, f"{one.name} ±", bounds(one.name), "origin", "number", "%", about
        )
        for one in protocol.traits
        if one.exported and one.length_power == 1
    }


def trait_definition(protocol: Protocol, trait: Trait) -> str:
    how = {
        "straight": tr("straight distance between {points}"),
        "along": tr("distance between {points}, along the axis ({axis})"),
        "across": tr("distance between {points}, across the axis ({axis})"),
        "radius": tr("radius of the circle through {points}"),
        "curvature": tr("1 over the radius of the circle through {points}"),
    }[trait.kind].format(points=", ".join(trait.points), axis=", ".join(protocol.axis or ()))
    return ": ".join(filter(None, (trait_label(trait.name, trait.label), how)))


def _hand_lengths(fields: list[Field]) -> dict[str, list[Field]]:
    """The columns of the user's own that are a length of the whole fish, by its kind: SL, FL, TL or L."""
    kinds = defaultdict(list)
    for field in fields:
        header = read_header(field.name)
        if field.unit in MILLIMETRES and field.level is Level.MEASUREMENT and header.length and not header.is_timed:
            kinds[header.length].append(field)
    return kinds


def _condition(lengths: list[Field], trait: str = "") -> Values:
    """On the first of the trait and the hand lengths that a measurement has."""

    def values(batch: Batch) -> Any:
        length_mm = batch.measured.columns[trait] if trait else np.full(len(batch.keys), np.nan)
        for field in lengths:
            by_hand = np.array(_own(field, False).values(batch), float) * MILLIMETRES[field.unit]
            length_mm = np.where(np.isnan(length_mm), by_hand, length_mm)
        return fulton(np.array(batch.stored["mass_g"], float), length_mm)

    return values


def _rates(protocol: Protocol, fields: list[Field]) -> Iterator[Column]:
    """Condition on a fork or total length is lower than on the body length, so each has its own column."""

    def growth(name: str) -> Values:
        return lambda batch: batch.growth[name]

    known, by_hand = meanings(), _hand_lengths(fields)
    body_lengths, unit = by_hand.pop("SL", []), known[CONDITION][0]
    if protocol.length_column or body_lengths:
        condition = _condition(body_lengths, protocol.length_column)
        yield Column(
            CONDITION,
            tr("Condition K"),
            condition,
            "rate",
            "number",
            *known[CONDITION],
            ".3f",
            by_hand=bool(body_lengths),
        )
    for kind, lengths in by_hand.items():
        label = " ".join((tr("Condition K"), kind))
        about = tr("Fulton's condition on the length in the column {name}").format(name=lengths[0].name)
        yield Column(f"{CONDITION}_{kind}", label, _condition(lengths), "rate", "number", unit, about, ".3f")
    for name, label, digits in ((GROWTH, tr("Growth"), ".3f"), (GAIN, tr("Gain"), ".2f"), (DAYS, tr("Interval"), "g")):
        yield Column(name, label, growth(name), "rate", "number", *known[name], digits, usual=name == GROWTH)


def _origin() -> Iterator[Column]:
    """None is a number, so that no analysis of an export takes one for a measurement."""

    def rare(name: str, label: str, values: Values | None = None, about: str = "", **more: Any) -> Column:
        return Column(name, label, values or _stored(name), "origin", about=about, usual=False, **more)

    def times(batch: Batch) -> list[str]:
        return [time[:19].replace("T", " ") for time in batch.stored["taken_at"]]

    def flag_codes(batch: Batch) -> list[str]:
        pairs = zip(batch.stored["flags"], batch.out_of_order.tolist(), strict=True)
        return [f"{flags} out_of_order".strip() if wrong else flags for flags, wrong in pairs]

    yield Column("taken_at", tr("Measured on"), _stored("taken_at"), "origin", "date", words=times, editable=True)
    yield rare("operator", tr("Operator"))
    yield rare("mass_origin", tr("Mass from"), about=tr("scale, or typed by hand or imported"))
    yield rare("marked_by", tr("Marked by"), lambda batch: batch.marks.marked_by)
    about = tr("yes if any suggested point was accepted without review")
    yield rare("accepted_points", tr("Accepted points"), lambda batch: _yes_no(batch.marks.accepted.tolist()), about)
    about = tr("yes if the fish or its calibration comes from the simulated rig")
    yield rare("simulated", tr("Simulated"), lambda batch: _yes_no(batch.stored["simulated"]), about)
    about = tr("faults of the photo; bent if the body is curved; out_of_order if the points break the anatomical order")
    yield Column("flags", tr("Flags"), flag_codes, "origin", about=about, words=flag_labels)
    yield rare(
        "scale",
        tr("Measured by"),
        lambda batch: list(map(_pixel_size_code, batch.records)),
        tr("the calibration, or the flat scale, that gave the millimetres"),
        words=lambda batch: list(map(_pixel_size_words, batch.records)),
    )
    yield rare("photo", tr("Photo file"), about=tr("the photo's place in the study's folder"))
    yield rare("source_name", tr("Imported as"))
    yield rare("uuid", "UUID", _stored("fish_uuid"))


def _yes_no(truths: Sequence[bool]) -> list[str]:
    return ["yes" if truth else "no" for truth in truths]


def _pixel_size_code(record: Record) -> str:
    if record.calibration_key:
        return f"calibration {record.calibration_key}"
    if record.mm_per_px:
        return f"{record.mm_per_px:.9g} mm/px"
    return "unit unknown" if record.units_per_px else ""


def _pixel_size_words(record: Record) -> str:
    if record.calibration_key:
        return tr("calibration {number}").format(number=record.calibration_key)
    if record.units_per_px:
        return tr("{scale:.6g} {unit} per px").format(scale=record.units_per_px, unit=record.scale_unit or "?")
    return ""
