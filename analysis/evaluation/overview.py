"""What the traits look like: components, selections and differences. It describes, and enters no score."""

from dataclasses import dataclass

import numpy as np
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from analysis.datasets.source import Floats, Ints, Mask
from analysis.evaluation.methods import PAPER_COMPONENTS, spa
from analysis.features.loadings import LoadingSelector


@dataclass(frozen=True)
class Overview:
    variance_shares: Floats  # of every component
    loadings: Floats  # (feature, component), for the first ten components
    scores: Floats  # (row, component)
    by_loading: list[int]  # features
    by_spa: list[int]
    spa_rmse: Floats  # with one feature, two features, ...
    means: Floats  # (group, feature)
    deviations: Floats
    between_shares: Floats  # of each feature's variance, the share that lies between groups


def describe(values: Floats, groups: Ints, fitted_on: Mask) -> Overview:
    standard = StandardScaler().fit(values[fitted_on]).transform(values)
    training = standard[fitted_on]
    with np.errstate(invalid="ignore"):
        pca = PCA().fit(training)
    chain = spa().fit(training, groups[fitted_on])
    members = [values[groups == group] for group in range(groups.max() + 1)]
    means = np.array([rows.mean(axis=0) for rows in members])
    varies = (np.ptp(values, axis=0) > 0) & (values.var(axis=0) > 0)
    return Overview(
        variance_shares=np.nan_to_num(pca.explained_variance_ratio_),
        loadings=pca.components_[:PAPER_COMPONENTS].T,
        scores=pca.transform(standard)[:, :PAPER_COMPONENTS],
        by_loading=[int(column) for column in LoadingSelector().fit(training).selected_],
        by_spa=[int(column) for column in chain.selected_],
        spa_rmse=np.asarray(chain.rmse_by_count_, float),
        means=means,
        deviations=np.array([rows.std(axis=0, ddof=1) for rows in members]),
        between_shares=np.divide(means[groups].var(axis=0), values.var(axis=0), np.zeros(len(varies)), where=varies),
    )
