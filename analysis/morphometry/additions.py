"""Adding a row to a protocol's text, whose comments and layout stay."""

from typing import Any

import tomlkit
from pydantic import ValidationError
from tomlkit.items import AoT

from analysis.morphometry.protocol import Protocol, first_cause
from resources.messages import UserError, tr


def with_row(text: str, key: str, row: dict[str, Any] | str) -> str:
    """`key` is landmarks, traits or ratios."""
    document = tomlkit.parse(text)
    if key not in document:
        document[key] = tomlkit.array().multiline(True)
    rows: Any = document[key]
    if isinstance(row, str) or isinstance(rows, AoT):
        rows.append(row)
    else:
        inline = tomlkit.inline_table()
        inline.update(row)
        rows.append(inline)
    try:
        Protocol.model_validate(document.unwrap())
    except ValidationError as error:
        if error.errors()[0]["loc"][-1:] == ("name",):
            raise UserError(tr("Type a name of up to 60 letters, digits, spaces, dots, - and _.")) from None
        raise UserError(tr("This cannot be added: {cause}.").format(cause=first_cause(error))) from None
    return tomlkit.dumps(document)
