"""Students side by side: for each core a thread, which does little but wait for its own worker."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

from pcatheory._support.errors import is_full_disk
from pcatheory._support.progress import progress_bar
from pcatheory.course.assignment import Assignment
from pcatheory.course.grader.reports import Report, point_out_shared_seeds, share_topics
from pcatheory.course.grader.submission import judge
from pcatheory.course.platforms import Student
from pcatheory.course.process import student_worker
from pcatheory.testing.worker import CannotStart, Worker

_GLANCE = 0.2  # seconds


def grade_all(students: Sequence[Student], assignment: Assignment) -> list[Report]:
    stop, waiting, reports = threading.Event(), iter(list(enumerate(students))), dict[int, Report]()

    def work() -> None:
        with student_worker(stop) as worker:
            for k, student in waiting:
                if not stop.is_set():
                    reports[k] = _report(student, assignment, worker)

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
    share_topics(in_order)
    return in_order


def _report(student: Student, assignment: Assignment, worker: Worker) -> Report:
    try:
        return judge(student, assignment, worker)
    except Exception as error:  # whatever one submission does, the others are graded
        if isinstance(error, CannotStart) or is_full_disk(error):
            raise  # the machine's fault must not become a mark
        worker.close()
        return Report(
            student, assignment.rubrics, notes=[f"The grader failed on this submission, with {error!r:.300}."]
        )
