"""Students side by side: for each core a thread, which does little but wait for its own worker."""

import os
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

from pcatheory._support.errors import is_full_disk
from pcatheory._support.progress import progress_bar
from pcatheory.course.catalog import Exercise
from pcatheory.course.grader.reports import Report, point_out_shared_seeds
from pcatheory.course.grader.roster import Student
from pcatheory.course.grader.submission import judge
from pcatheory.course.runner import student_worker
from pcatheory.testing.worker import CannotStart, Worker

_GLANCE = 0.2  # seconds


def grade_all(students: Sequence[Student], assigned: Mapping[str, Exercise], seconds: float) -> list[Report]:
    stop, waiting, reports = threading.Event(), iter(list(enumerate(students))), dict[int, Report]()

    def work() -> None:
        with student_worker(stop) as worker:
            for k, student in waiting:
                if not stop.is_set():
                    reports[k] = _report(student, assigned, worker, seconds)

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with ThreadPoolExecutor(cores) as threads, progress_bar("Grading") as show:
        try:
            busy = {threads.submit(work) for _ in range(cores)}
            while busy:
                done, busy = wait(busy, _GLANCE, FIRST_EXCEPTION)
                for lane in done:
                    lane.result()
                show(len(reports), len(students))
        finally:
            stop.set()
    in_order = [reports[k] for k in range(len(students))]
    point_out_shared_seeds(in_order)
    return in_order


def _report(student: Student, assigned: Mapping[str, Exercise], worker: Worker, seconds: float) -> Report:
    try:
        return judge(student, assigned, worker, seconds)
    except Exception as error:  # whatever one submission does, the others are graded
        if isinstance(error, CannotStart) or is_full_disk(error):
            raise  # the machine's fault must not become a mark
        worker.close()
        return Report(student, notes=[f"The grader failed on this submission, with {error!r:.300}."])
