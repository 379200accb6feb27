"""A saved image model: the small grey training images and a method's key, as JSON.

The method is fitted again when the model is used. So a file holds no code, and no method needs a format of its own.
"""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from scipy.special import expit

from analysis.datasets.source import Floats, Ints, Mask
from analysis.evaluation.confidence import fit_confidence
from analysis.evaluation.model import MAX_MODEL_BYTES, Share, Value, causes_by_field
from analysis.features.nearest import nearest_by_class
from analysis.recognition.comparison import Comparison
from analysis.recognition.images import LEAST_SIDE_PX, MAX_CLASSES, MAX_IMAGES, MAX_SIDE_PX, Greys, ImageSet
from analysis.recognition.methods import METHOD_KEYS, Parameters, Training
from analysis.recognition.protocol import Protocol, split
from analysis.text import read_bytes, read_text
from resources.messages import Progress, UserError, no_progress, tr

_IMAGES_AT_ONCE = 500
_INSIDE_SHARE = 0.99

Side = Annotated[int, Field(ge=LEAST_SIDE_PX, le=MAX_SIDE_PX)]
Places = Annotated[list[Annotated[int, Field(ge=0, lt=MAX_IMAGES)]], Field(max_length=MAX_IMAGES, fail_fast=True)]


class ImageModel(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, strict=True, ser_json_bytes="base64", val_json_bytes="base64"
    )

    format: Literal["fishstation-image-model"]
    version: Literal[1]
    method: str
    parameters: Parameters
    accuracy: Share
    chance: Share
    beats_chance: bool
    class_names: list[str] = Field(min_length=2, max_length=MAX_CLASSES, fail_fast=True)
    confidence_slope: Value
    confidence_offsets: list[Value] = Field(max_length=MAX_CLASSES, fail_fast=True)
    distance_limit: float = Field(ge=0)
    width_px: Side
    height_px: Side
    labels: Places
    related: Places
    pixels: bytes  # a byte a pixel, row by row and image by image

    @model_validator(mode="after")
    def _check_parts_agree(self) -> Self:
        if self.method not in METHOD_KEYS:
            raise ValueError(tr("this version has no method {name}").format(name=self.method[:40]))
        if not len(self.labels) == len(self.related) == len(self.pixels) / (self.width_px * self.height_px):
            raise ValueError(tr("its pixels do not fit its labels and size"))
        count = len(self.class_names)
        if (
            set(self.labels) != set(range(count))
            or len(self.confidence_offsets) != count
            or len(set(zip(self.labels, self.related, strict=True))) != len(set(self.related))
        ):
            raise ValueError(tr("its labels do not fit its classes"))
        return self


@dataclass(frozen=True)
class Recognized:
    labels: Ints  # places in the model's `class_names`
    confidence: Floats  # the chance that the class is right, if the image is of one of the model's classes
    unlike: Mask  # further from every training image than 99% of held-out images were


def make_model(comparison: Comparison) -> ImageModel:
    """The best method, on every image and without simulated noise."""
    data, trial, best = comparison.data, comparison.trial, comparison.best
    slope, offsets = fit_confidence(
        trial.predicted[best, None],
        trial.margins[best, None],
        data.labels[trial.tested],
        data.related[trial.tested],
        len(data.class_names),
    )
    return ImageModel(
        format="fishstation-image-model",
        version=1,
        method=trial.protocol.methods[best],
        parameters=trial.protocol.parameters,
        accuracy=comparison.headline.accuracy,
        chance=comparison.headline.chance,
        beats_chance=comparison.beats_chance,
        class_names=data.class_names,
        confidence_slope=slope,
        confidence_offsets=offsets,
        distance_limit=_distance_limit(data, trial.protocol),
        width_px=data.images.shape[2],
        height_px=data.images.shape[1],
        labels=data.labels.tolist(),
        related=data.related.tolist(),
        pixels=data.images.tobytes(),
    )


def is_image_model(path: Path) -> bool:
    return bool(re.search(rb'"format"\s*:\s*"fishstation-image-model"', read_bytes(path, MAX_MODEL_BYTES)))


def read_image_model(path: Path) -> ImageModel:
    try:
        return ImageModel.model_validate_json(read_text(path, MAX_MODEL_BYTES))
    except ValidationError as error:
        cause = next(iter(causes_by_field(error).values()))
    raise UserError(
        tr("{path} is a damaged image model, or one of another version: {cause}. Save it again with recognize.").format(
            path=path, cause=cause
        )
    )


def recognize(model: ImageModel, images: Greys, progress: Progress = no_progress) -> Recognized:
    """`images` have the model's size."""
    progress(0, 0)
    known = np.frombuffer(model.pixels, np.uint8).reshape(-1, model.height_px, model.width_px).astype(float)
    training = Training(known, np.array(model.labels), np.array(model.related))
    fitted = training.fit(model.method, model.parameters)
    labels, margins, distances = np.zeros(len(images), np.intp), np.zeros(len(images)), np.zeros(len(images))
    for start in range(0, len(images), _IMAGES_AT_ONCE):
        progress(start, len(images))
        part = slice(start, start + _IMAGES_AT_ONCE)
        labels[part], margins[part] = training.answer(fitted, images[part].astype(float))
        distances[part] = _least_distances(images[part], known)
    confidence = expit(model.confidence_slope * margins + np.array(model.confidence_offsets)[labels])
    evidence = len(set(model.related))
    return Recognized(labels, np.minimum(confidence, (evidence + 1) / (evidence + 2)), distances > model.distance_limit)


def _distance_limit(data: ImageSet, protocol: Protocol) -> float:
    trained, test = split(data, replace(protocol, train=0.7), np.random.default_rng(protocol.seed))
    return float(np.quantile(_least_distances(data.images[test], data.images[trained]), _INSIDE_SHARE))


def _least_distances(images: np.ndarray, known: np.ndarray) -> Floats:
    queries, gallery = (np.asarray(part, float).reshape(len(part), -1) for part in (images, known))
    return nearest_by_class(queries, gallery, np.zeros(1, np.intp))[:, 0]
