"""A saved model: the training rows and a method's key, as JSON.

The method is fitted again when the model is used. So a file holds no code, and no method needs a format of its own.
"""

from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from analysis.datasets.dataset import LEAST_FISH_IN_GROUP, MAX_ROWS
from analysis.datasets.features import MAX_FEATURES, MAX_VALUE
from analysis.datasets.groups import MAX_GROUPS
from analysis.evaluation.comparison import Analysis
from analysis.evaluation.confidence import fit_confidence, fit_distance_limit
from analysis.evaluation.methods import methods
from analysis.text import read_text
from resources.messages import UserError, tr

MAX_MODEL_BYTES = 100_000_000
MAX_MODEL_ROWS = MAX_ROWS + MAX_GROUPS * LEAST_FISH_IN_GROUP

Value = Annotated[float, Field(ge=-MAX_VALUE, le=MAX_VALUE)]
Share = Annotated[float, Field(ge=0, le=1)]
Row = Annotated[list[Value], Field(max_length=MAX_FEATURES, fail_fast=True)]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, strict=True)

    format: Literal["fishstation-model"]
    version: Literal[1]
    method: str
    seed: int = Field(ge=0, lt=2**32)
    simulated: bool
    accuracy: Share
    chance: Share
    beats_chance: bool
    columns: list[str] = Field(min_length=1, max_length=MAX_FEATURES, fail_fast=True)
    divide_by: str
    group_names: list[str] = Field(min_length=2, max_length=MAX_GROUPS, fail_fast=True)
    confidence_slope: Value
    confidence_offsets: list[Value] = Field(max_length=MAX_GROUPS, fail_fast=True)
    distance_limit: float = Field(ge=0)
    groups: list[int] = Field(max_length=MAX_MODEL_ROWS, fail_fast=True)
    values: list[Row] = Field(max_length=MAX_MODEL_ROWS, fail_fast=True)

    @model_validator(mode="after")
    def _check_parts_agree(self) -> Self:
        if self.method not in methods():
            raise ValueError(tr("this version has no method {name}").format(name=self.method[:40]))
        if len(self.values) != len(self.groups) or any(len(row) != len(self.columns) for row in self.values):
            raise ValueError(tr("its values do not fit its groups and columns"))
        count = len(self.group_names)
        if (
            set(self.groups) != set(range(count))
            or not len(self.confidence_offsets) == len(set(self.group_names)) == count
        ):
            raise ValueError(tr("its groups do not fit their names"))
        if np.bincount(self.groups).min() < LEAST_FISH_IN_GROUP or not np.ptp(self.values, axis=0).any():
            raise ValueError(tr("it has too few different fish"))
        return self


def make_model(analysis: Analysis) -> Model:
    data, held_out, best = analysis.dataset, analysis.held_out, analysis.best
    slope, offsets = fit_confidence(
        held_out.groups[best], held_out.margins[best], data.groups, data.fish, len(data.group_names)
    )
    return Model(
        format="fishstation-model",
        version=1,
        method=analysis.recommended.key,
        seed=data.settings.seed,
        simulated=data.count_yes("simulated") > 0,
        accuracy=analysis.headline.accuracy,
        chance=analysis.headline.chance,
        beats_chance=analysis.beats_chance,
        columns=data.columns,
        divide_by=data.divide_by,
        group_names=data.group_names,
        confidence_slope=slope,
        confidence_offsets=offsets,
        distance_limit=fit_distance_limit(data.values, data.groups, analysis.splits),
        groups=data.groups.tolist(),
        values=data.values.tolist(),
    )


def read_model(path: Path) -> Model:
    try:
        return Model.model_validate_json(read_text(path, MAX_MODEL_BYTES))
    except ValidationError as error:
        problems = {".".join(map(str, one["loc"])): one["msg"] for one in error.errors(include_input=False)}
    if "version" in problems and "format" not in problems:
        raise UserError(
            tr("{path} is a model of another version. Update Fishstation, or save the model again.").format(path=path)
        )
    place = "format" if "format" in problems else next(iter(problems))
    cause = ": ".join(filter(None, [place[:80], problems[place].removeprefix("Value error, ")]))
    raise UserError(
        tr("{path} is not a sound Fishstation model: {cause}. Save the model again from its analysis.").format(
            path=path, cause=cause
        )
    )
