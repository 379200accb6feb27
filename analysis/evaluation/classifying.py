"""New fish, classified with a saved model."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from analysis.datasets.features import read_matrix
from analysis.datasets.roles import row_names
from analysis.datasets.source import Floats, Ints, Mask, Source, listed
from analysis.evaluation.confidence import GroupDistance
from analysis.evaluation.methods import methods, predict
from analysis.evaluation.model import Model
from resources.messages import Progress, UserError, no_progress, tr

_ROWS_AT_ONCE = 2000


@dataclass(frozen=True)
class Classified:
    """Each array has an entry for every row of the source; for a row in `problems` it means nothing."""

    model: Model
    source: Source
    names: list[str]
    groups: Ints  # places in the model's `group_names`
    confidence: Floats  # the chance that the group is right, if the fish is of one of the model's groups
    unlike: Mask  # further from every group than the model's own fish are
    problems: dict[int, str]


def classify(model: Model, source: Source, progress: Progress = no_progress) -> Classified:
    progress(0, 0)
    if missing := [name for name in (*model.columns, model.divide_by) if name and not source.match(name)]:
        raise UserError(
            tr("{source} lacks columns that the model needs: {names}. Add or rename them.").format(
                source=source.name, names=listed(missing)
            )
        )
    columns = [source.find_numbers(name) for name in model.columns]
    values, problems = read_matrix(source, columns, model.divide_by and source.find_numbers(model.divide_by))
    training, labels = np.array(model.values), np.array(model.groups)
    fitted, distance = methods()[model.method].fit(training, labels, model.seed), GroupDistance(training, labels)
    groups, margins, unlike = np.zeros(len(source), np.intp), np.zeros(len(source)), np.zeros(len(source), bool)
    usable = np.setdiff1d(np.arange(len(source)), np.array(list(problems), np.intp))
    if not len(usable):
        raise UserError(
            tr("No row of {source} can be classified. The first: {problem}. Mark the fish or fill the gaps.").format(
                source=source.name, problem=problems[0]
            )
        )
    for start in range(0, len(usable), _ROWS_AT_ONCE):
        progress(start, len(usable))
        rows = usable[start : start + _ROWS_AT_ONCE]
        groups[rows], margins[rows] = predict(fitted, values[rows])
        unlike[rows] = distance(values[rows]) > model.distance_limit
    confidence = expit(model.confidence_slope * margins + np.array(model.confidence_offsets)[groups])
    most_provable = (len(labels) + 1) / (len(labels) + 2)
    return Classified(model, source, row_names(source), groups, np.minimum(confidence, most_provable), unlike, problems)
