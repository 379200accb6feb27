"""Particle swarm optimisation in the unit cube."""

from collections.abc import Callable

import numpy as np

from resources.messages import Progress, no_progress

PULL = 2.0  # toward a particle's own best place, and toward the swarm's
FIRST_INERTIA, LAST_INERTIA = 0.9, 0.4
TOP_SPEED = 0.1  # with pulls of 2, an unchecked swarm flies apart while inertia is high


def fittest_place(
    fitness: Callable[[np.ndarray], np.ndarray],
    places: np.ndarray,
    rounds: int,
    random: np.random.Generator,
    progress: Progress = no_progress,
) -> np.ndarray:
    """`places` (particle, dimension) is where the swarm starts; `fitness` judges all particles in one call."""
    speeds = np.zeros_like(places)
    best_places, best_fitness = places.copy(), fitness(places)
    for done, inertia in enumerate(np.linspace(FIRST_INERTIA, LAST_INERTIA, rounds).tolist()):
        progress(done, rounds)
        own, shared = PULL * random.random((2, *places.shape), np.float32)
        speeds = (
            inertia * speeds + own * (best_places - places) + shared * (best_places[best_fitness.argmax()] - places)
        )
        places = np.clip(places + speeds.clip(-TOP_SPEED, TOP_SPEED, out=speeds), 0, 1)
        reached = fitness(places)
        better = reached > best_fitness
        best_places[better], best_fitness[better] = places[better], reached[better]
    return best_places[best_fitness.argmax()]
