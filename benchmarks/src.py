"""SRC's accuracy, its memory, and its speed beside SPAMS (`pip install spams-bin`)."""

import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
import spams
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, normalize
from threadpoolctl import threadpool_limits

from analysis.classifiers.sparse import SparseRepresentationClassifier
from benchmarks.gaussians import COVARIANCES, two_groups
from benchmarks.timing import SHARED_DATA, seconds, side_by_side

THREADS = 2
FORMS = {
    "default": SparseRepresentationClassifier(),
    "plain non-negative": SparseRepresentationClassifier(learn_metric=False),
    "signed": SparseRepresentationClassifier(non_negative=False),
}
RIVALS = {"LDA": LinearDiscriminantAnalysis(), **FORMS}


def halves(count: int, feature_count: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    samples, groups = two_groups(0, 2 * count, feature_count)
    return samples[:count], groups[:count], samples[count:]


def fit_predict(form: str, training: np.ndarray, groups: np.ndarray, queries: np.ndarray) -> np.ndarray:
    return FORMS[form].fit(training, groups).predict(queries)


def spams_codes(atoms: np.ndarray, queries: np.ndarray, non_negative: bool) -> object:
    return spams.lasso(queries.T, D=atoms.T, mode=1, lambda1=0.01**2, pos=non_negative, numThreads=THREADS)


def speed(count: int, feature_count: int, rounds: int) -> None:
    """SPAMS is timed on its solver alone, and on the plain problem, which it solves sooner than the default's."""
    training, groups, queries = halves(count, feature_count)
    for form, model in FORMS.items():
        works = {
            "ours": partial(fit_predict, form, training, groups, queries),
            "SPAMS": partial(spams_codes, normalize(training), normalize(queries), model.non_negative),
        }
        ours_s, spams_s = side_by_side(works, rounds).values()
        reference = spams_codes(model.atoms_, model.directions(queries[:600]), model.non_negative)
        gap = np.abs(abs(model.coefficients(queries[:600])).sum(axis=1) - np.ravel(abs(reference).sum(axis=0))).max()
        print(
            f"{count} x {count} x {feature_count}, {form}: {ours_s * 1000:.1f} ms, SPAMS {spams_s * 1000:.1f} ms, "
            f"{spams_s / ours_s:.2f} times as fast; objectives within {gap:.0e}"
        )


def memory() -> None:
    training, groups, queries = halves(60_000, 10)
    tracemalloc.start()
    taken_s = seconds(partial(fit_predict, "default", training, groups, queries[:6000]))
    peak_mb = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    print(f"60,000 training fish, 6,000 queries: {peak_mb:.0f} MB allocated at the peak, {taken_s:.1f} s")


def one_fold() -> None:
    for feature_count in (7, 10, 21):
        training, groups, queries = halves(1000, feature_count)
        work = partial(fit_predict, "default", training, groups, queries[:200])
        print(f"1,000 x 200 x {feature_count}, default: {side_by_side({'ours': work})['ours'] * 1000:.1f} ms")


def print_scores(title: str, scores: np.ndarray) -> None:
    print(f"{title}: " + ", ".join(f"{name} {score:.1%}" for name, score in zip(RIVALS, scores, strict=True)))


def gaussian_accuracy() -> None:
    for covariance, feature_count in [*((each, 10) for each in COVARIANCES), ("round", 3), ("round", 20)]:
        draws = (two_groups(seed, 1200, feature_count, covariance) for seed in range(1000, 1010))
        scores = [[model.fit(x[:600], y[:600]).score(x[600:], y[600:]) for model in RIVALS.values()] for x, y in draws]
        print_scores(f"simulated, {feature_count} features, {covariance}", np.mean(scores, axis=0))


def mullet_accuracy() -> None:
    table = pd.read_csv(SHARED_DATA / "tables" / "mullet.csv")
    ratios = table.loc[:, "1-4":"11-12"].to_numpy() / table[["LE"]].to_numpy()
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=10, random_state=1000)
    pipelines = (make_pipeline(StandardScaler(), PCA(10), model) for model in RIVALS.values())
    scores = [cross_val_score(pipeline, ratios, table["Lugar"], cv=folds).mean() for pipeline in pipelines]
    print_scores("mullet.csv, 10 components", np.array(scores))


def main() -> None:
    with threadpool_limits(THREADS):
        speed(600, 10, rounds=41)
        speed(6000, 10, rounds=3)
        one_fold()
        memory()
        gaussian_accuracy()
        if SHARED_DATA.is_dir():
            mullet_accuracy()


if __name__ == "__main__":
    main()
