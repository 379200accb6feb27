"""Suggestions for a whole study at once, on several cores."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue
from typing import Any

import cv2
from joblib import cpu_count
from threadpoolctl import threadpool_limits

from app.study.notes import Notes
from app.study.storage import review
from app.study.storage.photos import UnreadablePhoto
from app.study.storage.records import ROUGH, Record
from app.study.suggestions.examining import Examiner
from app.study.suggestions.suggesting import Run, Suggestions
from resources.messages import Progress, tr

_PHOTOS_A_WORKER = 8  # fewer are not worth another process
_MOST_WORKERS = 3
_LARGE_PHOTO_PIXELS = 24_000_000  # with these, a second process would take the memory past 400 MB

_examiners: list[Examiner] = []  # in a worker process, its own


def suggest_all(suggestions: Suggestions, notes: Notes, progress: Progress) -> int:
    """Brings every unmarked fish up to the present examples, and finds missing outlines. Counts the photos done."""
    study, done = suggestions.study, 0
    records = study.records.get_many(review.outdated(study.database, suggestions.examples.edition()))
    # The matrices are small, and BLAS's waiting threads would hold the other cores.
    with threadpool_limits(1), _workers(records) as workers:
        edition, suggester = suggestions.examples.suggester(progress, helper=workers[0] if workers else None)
        records = study.records.get_many(review.outdated(study.database, edition))  # ROUGH, if no example was readable
        with _shared_out(Examiner(study.protocol, suggester), workers) as (threads, run):
            jobs = [threads.submit(suggestions.renew, record, edition, run) for record in records]
            for place, (record, job) in enumerate(zip(records, jobs, strict=True)):
                progress(place, len(records))
                try:
                    done += job.result()
                except UnreadablePhoto:
                    notes.add(
                        tr("Photos that cannot be read ({count}): {names}. `fishstation check` says why."), record.id
                    )
    if edition != ROUGH:
        for fish_id in review.ids_without_suggestion(study.database):
            notes.add(
                tr("Photos with no fish found, or with points left to place by hand ({count}): {names}."), fish_id
            )
    elif study.records.neighbour(0, unmarked=True):
        text = tr(
            "No confirmed fish is there to learn from, so there are rough guesses at most, and those are never "
            "accepted. Mark one fish on the Mark page, or borrow examples from another study."
        )
        notes.add(text)
    return done


@contextmanager
def _workers(records: list[Record]) -> Iterator[list[ProcessPoolExecutor]]:
    """Other processes, which start while this one learns. Threads gain nothing: most of a fit holds Python's lock."""
    large = any((one.width_px or 0) * (one.height_px or 0) > _LARGE_PHOTO_PIXELS for one in records)
    count = min(cpu_count() - 1, len(records) // _PHOTOS_A_WORKER, 0 if large else _MOST_WORKERS)
    with ExitStack() as stack:
        spawn = multiprocessing.get_context("spawn")
        workers = [stack.enter_context(ProcessPoolExecutor(1, spawn)) for _ in range(count)]
        for worker in workers:
            worker.submit(_start_worker)
        if workers:  # OpenCV's own threads would only take turns with them
            stack.callback(cv2.setNumThreads, cv2.getNumThreads())
            cv2.setNumThreads(1)
        yield workers


@contextmanager
def _shared_out(examiner: Examiner, workers: list[ProcessPoolExecutor]) -> Iterator[tuple[ThreadPoolExecutor, Run]]:
    """Between this process and the workers."""
    for worker in workers:
        worker.submit(_teach_worker, examiner)
    free: SimpleQueue[ProcessPoolExecutor | None] = SimpleQueue()
    for place in [None, *workers, *workers]:  # each worker has its next photo waiting
        free.put(place)
    threads = ThreadPoolExecutor(free.qsize())

    def run(method: Callable[..., Any], *arguments: object) -> Any:
        worker = free.get()
        try:
            return worker.submit(_work, method, *arguments).result() if worker else method(examiner, *arguments)
        finally:
            free.put(worker)

    try:
        yield threads, run
    finally:
        threads.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process answers Ctrl+C
    cv2.setNumThreads(1)
    threadpool_limits(1)


def _teach_worker(examiner: Examiner) -> None:
    _examiners.append(examiner)


def _work(method: Callable[..., Any], *arguments: object) -> Any:
    return method(_examiners[0], *arguments)
