"""Grade the one submission in Gradescope's folder, and write the results.json that it reads."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from pcatheory._support.text import printable
from pcatheory.course.assignment import Assignment, assigned, open_course
from pcatheory.course.autograder.bundle import ASSIGNMENT
from pcatheory.course.grader.contents import in_folder
from pcatheory.course.grader.pool import grade_all
from pcatheory.course.grader.reports import Report
from pcatheory.course.outcome import total
from pcatheory.course.platforms.people import Student
from pcatheory.course.rubrics.outlines import for_students


def results(top: Path) -> dict[str, Any]:
    """Until the grades are published, students see what `course check` would show them, and no more."""
    record = json.loads((top / "source" / ASSIGNMENT).read_text(encoding="utf-8"))
    course = open_course(top / "source" / "course")
    assignment = assigned(course, [course.exercises[name] for name in record["exercises"]], record["seconds"])
    student = Student("submission", ["submission"], in_folder(top / "submission"))
    [report] = [preview] = grade_all([student], assignment)
    if not all(each.public for rubric in assignment.rubrics.values() for each in rubric.criteria):
        rubrics = {name: for_students(rubric) for name, rubric in assignment.rubrics.items()}
        [preview] = grade_all([student], replace(assignment, rubrics=rubrics))
    tests = list(_tests(assignment, report, preview))
    return {
        "score": total(test.get("score", 0) for test in tests),
        "output": _text("\n".join(preview.notes_for_student())),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


def _tests(assignment: Assignment, report: Report, preview: Report) -> Iterator[dict[str, Any]]:
    for name, rubric in assignment.rubrics.items():
        seen, files = preview.mark(name), preview.files(name)
        source = f"Read from {', '.join(files)}." if files else "No answer was found."
        is_sound = seen.status in ("passed", "ungraded")
        yield _test(rubric.exercise.number, name, is_sound, f"{source}\n{seen.feedback}", is_public=True)
        marks = zip(rubric.criteria, report.mark(name).parts, seen.parts, strict=False)
        for k, (criterion, part, seen_part) in enumerate(marks, 1):
            if criterion.compare != "manual":
                feedback = (
                    seen_part if criterion.public else part
                ).feedback or part.status.capitalize() + "."
                test = _test(
                    f"{rubric.exercise.number}.{k}",
                    f"{name}: {part.name}",
                    bool(part),
                    feedback,
                    is_public=criterion.public,
                )
                yield test | {"score": part.points, "max_score": part.possible}


def _test(number: str, name: str, is_passed: bool, output: str, *, is_public: bool) -> dict[str, Any]:
    return {
        "number": number,
        "name": name,
        "status": "passed" if is_passed else "failed",
        "output": _text(output),
        "output_format": "text",
        "visibility": "visible" if is_public else "after_published",
    }


def _text(text: str) -> str:
    return "\n".join(map(printable, text.strip().split("\n")))


if __name__ == "__main__":
    Path("results").mkdir(exist_ok=True)
    Path("results/results.json").write_text(json.dumps(results(Path.cwd()), indent=2), encoding="utf-8")
