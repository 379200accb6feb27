"""OLDA and the 2DPCA methods on public images: python -m benchmarks.recognition [PART ...]"""

import sys
from dataclasses import replace
from functools import partial

import numpy as np
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from analysis.features.olda import FisherLDA, OrthogonalLDA
from analysis.features.robust_2dpca import METHOD_TITLES, Robust2DPCA
from analysis.features.subspace import PCA_SIZES, principal_axes
from analysis.recognition.comparison import compare
from analysis.recognition.images import ImageSet
from analysis.recognition.methods import Parameters, method_title
from analysis.recognition.protocol import Protocol, split
from benchmarks.timing import SHARED_DATA, seconds


def load(name: str, by_track: bool = False) -> ImageSet:
    with np.load(SHARED_DATA / "images" / f"{name}.npz") as arrays:
        names, labels = np.unique(arrays["labels"], return_inverse=True)
        related = arrays["tracks"] * len(names) + labels if by_track else np.arange(len(labels))
        return ImageSet(name, arrays["images"], labels, list(map(str, names)), related)


def show(data: ImageSet, protocol: Protocol) -> None:
    trial = compare(data, protocol).trial
    for key, accuracies, errors in zip(protocol.methods, 100 * trial.accuracies, trial.errors, strict=True):
        more = "" if np.isnan(errors[0]) else f"  error {errors.mean():.1f}  p={protocol.parameters.p:g}"
        print(f"  {method_title(key):18} {accuracies.mean():.2f} ± {accuracies.std(ddof=1):.1f}{more}", flush=True)


def faces() -> None:
    print("orl32, 70/30, 7 axes, ten draws")
    show(load("orl32"), Protocol(("2dpca", "dfmaw")))


def leaves() -> None:
    data, protocol = load("flavia32"), Protocol(("pca", "lda", "lpp", "isomap", "olda"), per_class=15)
    for train in (2, 14, 8):
        print(f"flavia32, {train} of 15 for training, ten draws")
        show(data, replace(protocol, train=train))
    table, rows, worst = data.images.reshape(len(data.images), -1).astype(float), [], 0.0
    for draw in range(protocol.draws):
        trained, test = split(data, replace(protocol, train=8), np.random.default_rng([protocol.seed, draw]))
        centred = table - table[trained].mean(axis=0)
        scores = centred @ principal_axes(centred[trained], PCA_SIZES[-1])
        olda = OrthogonalLDA().fit(scores[trained], data.labels[trained])
        worst = max(worst, np.abs(olda.components_ @ olda.components_.T - np.eye(len(olda.components_))).max())
        lda, nearest, count = LinearDiscriminantAnalysis, KNeighborsClassifier(1), len(data.class_names) - 1
        rivals = {
            "LDA, OLDA's PCA size": (FisherLDA(count, pca_components=olda.pca_components_), scores),
            "LDA, 90 components": (FisherLDA(count, pca_components=90), scores),
            "OLDA, 90 components": (OrthogonalLDA(count, pca_components=90), scores),
            "scikit-learn LDA, 95% of variance": (make_pipeline(PCA(0.95), lda(), nearest), table),
            "scikit-learn LDA, pixels": (make_pipeline(lda(), nearest), table),
        }
        rows.append(
            [one.fit(x[trained], data.labels[trained]).score(x[test], data.labels[test]) for one, x in rivals.values()]
        )
    for name, accuracies in zip(rivals, 100 * np.transpose(rows), strict=True):
        print(f"  {name:34} {accuracies.mean():.2f} ± {accuracies.std(ddof=1):.1f}")
    print(f"  OLDA's greatest departure from orthonormal: {worst:.0e}")


def fish() -> None:
    protocol = Protocol(tuple(METHOD_TITLES), train=0.6, noise="salt-pepper")
    for by_track in (False, True):
        data = load("fish4knowledge", by_track)
        print(f"fish4knowledge by {'track' if by_track else 'image'}, 60/40, simulated noise on 30%, 7 axes, ten draws")
        show(data, protocol)
        for key, p in [("dfmaw", 0.5), ("dfmaw", 1.5), ("2-lp", 2)]:
            show(data, replace(protocol, methods=(key,), parameters=Parameters(p=p)))


def occlusion() -> None:
    print("orl32, 70/30, simulated occlusion on 30%, 20 axes, ten draws")
    show(load("orl32"), Protocol(tuple(METHOD_TITLES), noise="occlusion", parameters=Parameters(n_components=20)))


def whole() -> None:
    for name in ("orl32", "fish4knowledge"):
        print(f"{name}: the default comparison takes {seconds(partial(compare, load(name), Protocol())):.1f} s")


def cost() -> None:
    for name in ("orl32", "flavia32", "fish4knowledge"):
        data = load(name)
        for axes in (2, 7):
            methods = {"2dpca": Robust2DPCA(axes, method="2dpca")} | {
                f"p={p}": Robust2DPCA(axes, p=p) for p in (0.5, 1, 1.5)
            }
            fits = [partial(one.fit, data.images, data.labels) for one in methods.values()]
            best_s = np.min([[seconds(fit) for fit in fits] for _ in range(9)], axis=0)
            times_s = dict(zip(methods, best_s, strict=True))
            plain_s = times_s.pop("2dpca")
            ratios = [f"{key} {one_s / plain_s:.1f}x ({methods[key].n_iter_} rounds)" for key, one_s in times_s.items()]
            print(f"{name}, {axes} axes: 2DPCA {1000 * plain_s:.1f} ms; DFMAW {', '.join(ratios)}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (faces, leaves, fish, occlusion, cost, whole)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()
