"""Fields of the user's own, on the fish or on the measurement, and their values."""

import json
import math
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from app.study.storage.database import Database, key_list, require_day
from resources.messages import UserError, tr

Value = float | str


class Kind(StrEnum):
    NUMBER = "number"
    TEXT = "text"
    CHOICE = "choice"
    DATE = "date"  # as text: 2026-10-01


class Level(StrEnum):
    FISH = "fish"
    MEASUREMENT = "measurement"


class Field(NamedTuple):
    key: int
    name: str
    kind: Kind
    level: Level
    unit: str
    choices: tuple[str, ...]


class Fields:
    """Values go by fish key or by measurement key, as the field's level says."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, Field]:
        """By name, oldest first."""
        return self._selected("ORDER BY key")

    def _named(self, name: str) -> dict[str, Field]:
        """Empty if there is none. A table may bring thousands of fields, so one is not looked up among all."""
        return self._selected("WHERE name = ?", name)

    def _selected(self, clause: str, *values: str) -> dict[str, Field]:
        rows = self._database.query(f"SELECT key, name, kind, level, unit, choices FROM field {clause}", values)
        return {
            name: Field(key, name, Kind(kind), Level(level), unit, tuple(json.loads(choices)))
            for key, name, kind, level, unit, choices in rows
        }

    def add(self, name: str, kind: Kind, level: Level, unit: str = "", choices: Iterable[str] = ()) -> Field:
        """If the study has this field already, it only gains the new choices."""
        if not name.strip():
            raise UserError(tr("A field needs a name. Type one."))
        with self._database.transaction():
            known = self._named(name).get(name)
            if known and (known.kind, known.level, known.unit) != (kind, level, unit):
                text = tr("The study has a field {name} of another kind or unit. Choose another name.")
                raise UserError(text.format(name=name))
            every_choice = list(dict.fromkeys([*(known.choices if known else ()), *choices]))
            if not known or len(every_choice) > len(known.choices):
                self._database.query(
                    "INSERT INTO field (name, kind, level, unit, choices) VALUES (?, ?, ?, ?, ?) "
                    "ON CONFLICT (name) DO UPDATE SET choices = excluded.choices",
                    [name, str(kind), str(level), unit, json.dumps(every_choice, ensure_ascii=False)],
                )
            return self._named(name)[name]

    def values(self, name: str, keys: Iterable[int] | None = None) -> dict[int, Value]:
        """For those of `keys`, or of the whole study, that have a value."""
        field = self._named(name)[name]
        sql = f"SELECT {field.level}_key, value FROM {field.level}_value WHERE field_key = ?"
        if keys is None:
            return dict(self._database.query(sql, [field.key]))
        sql += f" AND {field.level}_key IN (SELECT value FROM json_each(?))"
        return dict(self._database.query(sql, [field.key, key_list(keys)]))

    def set(self, name: str, values: Mapping[int, Value | None]) -> dict[int, Value | None]:
        """One step; None or empty text takes a value away. Passing back the result undoes it."""
        database = self._database
        with database.transaction():
            field, stored = self._named(name)[name], self.values(name, values)
            table, owner = f"{field.level}_value", f"{field.level}_key"
            new = {key: _checked(field, value) for key, value in values.items()}
            changed = {key: value for key, value in new.items() if value != stored.get(key)}
            database.write_many(
                f"INSERT INTO {table} VALUES (?, ?, ?) "
                f"ON CONFLICT (field_key, {owner}) DO UPDATE SET value = excluded.value",
                [(field.key, key, value) for key, value in changed.items() if value is not None],
            )
            database.write_many(
                f"DELETE FROM {table} WHERE field_key = ? AND {owner} = ?",
                [(field.key, key) for key, value in changed.items() if value is None],
            )
            if replaced := {key: stored[key] for key in changed if key in stored}:
                database.log("edit field", field=name, before=replaced)
        return {key: stored.get(key) for key in values}


def _checked(field: Field, value: Value | None) -> Value | None:
    if value is None or value == "":
        return None
    if field.kind is Kind.NUMBER:
        if isinstance(value, str) or not math.isfinite(value):
            raise UserError(tr("{name} takes a number, not “{value}”.").format(name=field.name, value=value))
        return float(value)
    if field.kind is Kind.DATE:
        require_day(str(value))
    if field.kind is Kind.CHOICE and value not in field.choices:
        text = tr("“{value}” is not a choice for {name}. Choose one of: {choices}.")
        raise UserError(text.format(value=value, name=field.name, choices=", ".join(field.choices)))
    return str(value)
