"""The checker on documents whose claims are labelled: python -m tests.benchmarks.documents [FOLDER ...]

Each folder has a truth.json, which says by line whether each claim is true. With no folder, it takes those in
tests/cases/documents. The time is also given as a ratio to pylatexenc's own parse of the same text.
"""

import json
import sys
import time
from collections import Counter
from pathlib import Path

from pylatexenc.latexwalker import LatexWalker

from pcatheory.derivations.formats import read_file, report_on
from pcatheory.derivations.records import VERDICTS

CASES = Path(__file__).parents[1] / "cases" / "documents"


def labelled(folder):
    """Each document, with the truth of its claims by their lines."""
    truth = json.loads((folder / "truth.json").read_text(encoding="utf-8"))
    return {folder / name: {int(line): each for line, each in lines.items()} for name, lines in truth.items()}


def outcomes(path):
    """By line: the worst verdict on it, or "skipped"."""
    report = report_on(*read_file(str(path)), str(path))
    steps = sorted(report.steps, key=lambda step: VERDICTS.index(step.verdict))
    return {each.line: "skipped" for each in report.skipped} | {step.line: step.verdict for step in steps}


def main(folders):
    for folder in folders:
        counts, seconds, parsing = {True: Counter(), False: Counter()}, [], 0
        for path, truth in labelled(folder).items():
            start = time.perf_counter()
            found = outcomes(path)
            seconds.append(time.perf_counter() - start)
            LatexWalker(path.read_text(encoding="utf-8")).get_latex_nodes()
            parsing += time.perf_counter() - start - seconds[-1]
            for line, is_true in truth.items():
                outcome = found.get(line, "not taken for a claim")
                counts[is_true][outcome] += 1
                if outcome != ("proved" if is_true else "refuted"):
                    print(f"{path.name}:{line}: {str(is_true).lower()}, {outcome}")
        for is_true, count in counts.items():
            print(
                f"{folder.name}: {count.total()} {str(is_true).lower()} claims: {dict(count.most_common())}"
            )
        print(
            f"{folder.name}: {sum(seconds):.0f} s, at most {max(seconds):.0f} s,",
            f"{sum(seconds) / parsing:.0f} times pylatexenc's parse",
        )


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])) or sorted(each.parent for each in CASES.glob("*/truth.json")))
