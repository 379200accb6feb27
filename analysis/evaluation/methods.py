"""The methods that an analysis compares. To add one, add an entry to `methods`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from analysis.classifiers.sparse import SparseRepresentationClassifier
from analysis.datasets.settings import Settings
from analysis.datasets.source import Floats, Ints
from analysis.features.loadings import LoadingSelector
from analysis.features.spa import SuccessiveProjections
from resources.messages import tr

PAPER_COMPONENTS = 10
_LONGEST_SPA_CHAIN = 40  # or a table of hundreds of columns would take minutes a fold


@dataclass(frozen=True)
class Method:
    key: str  # in JSON and in saved models
    title: str
    # Given the training values' shape: scikit-learn steps for standardised values, the last with `decision_function`.
    steps: Callable[[tuple[int, ...]], list[Any]]
    quick: bool = True  # in the default analysis; the rest wait for "all methods"
    paper: bool = False  # in the paper's study

    def fit(self, values: Floats, groups: Ints, seed: int) -> Pipeline:
        steps = self.steps(values.shape)
        for step in steps:
            if hasattr(step, "random_state"):
                step.random_state = seed
        return make_pipeline(StandardScaler(), *steps).fit(values, groups)


def spa() -> SuccessiveProjections:
    return SuccessiveProjections(max_features=_LONGEST_SPA_CHAIN)


def methods() -> dict[str, Method]:
    """A tie goes to the earlier, so the simplest comes first."""
    src = SparseRepresentationClassifier
    entries = [
        Method("lda", tr("Shrinkage LDA"), lambda _: [LinearDiscriminantAnalysis("lsqr", shrinkage="auto")]),
        Method("svm", tr("SVM"), lambda _: [SVC()]),
        Method(
            "src-pca", tr("SRC on components"), lambda shape: [PCA(min(PAPER_COMPONENTS, *shape)), src()], paper=True
        ),
        Method("src-loadings", tr("SRC on traits by loading"), lambda _: [LoadingSelector(), src()], paper=True),
        Method("src-spa", tr("SRC on traits by SPA"), lambda _: [spa(), src()], paper=True),
    ]
    return {method.key: method for method in entries}


def chosen_methods(settings: Settings) -> list[Method]:
    if settings.paper:
        return [method for method in methods().values() if method.paper]
    return [method for method in methods().values() if method.quick or settings.all_methods]


def predict(fitted: Pipeline, values: Floats) -> tuple[Ints, Floats]:
    """Each row's group, and its margin: how far that group's score is ahead of the next."""
    scores = fitted.decision_function(values)
    if scores.ndim == 1:
        scores = np.column_stack([np.zeros_like(scores), scores])
    second, best = np.sort(scores, axis=1)[:, -2:].T
    return fitted.classes_[scores.argmax(axis=1)], best - second
