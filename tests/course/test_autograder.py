"""The zip's two scripts, run in Gradescope's folder layout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.course.courses import course_of, run
from tests.course.grader.submissions import lay_out, notebook

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="the scripts are bash")]

SETTINGS = (
    "[parts.open]\npublic = true\npoints = 2\n[parts.shut]\npoints = 3\n[parts.why]\ncompare = 'manual'"
)
READ = "x = float(open('x.txt').read())\n"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """`setup.sh` installs from the package index, and nothing of this environment can be imported."""
    top = tmp_path_factory.mktemp("autograder")
    course_of(top / "mine", READ + "answer = {'open': x, 'shut': 2 * x, 'why': ''}", SETTINGS, x_txt="1.5")
    record = json.loads(run("course", "autograder", top / "mine", "--out", top / "a.zip", "--json").stdout)
    assert record["possible"] == 5
    shutil.rmtree(top / "mine")
    with zipfile.ZipFile(top / "a.zip") as archive:
        archive.extractall(top / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    shutil.copy(top / "source/run_autograder", top)
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run(["bash", top / "source/setup.sh"], env=environment, check=True, capture_output=True)

    def graded(files):
        shutil.rmtree(top / "submission", ignore_errors=True)
        lay_out(top / "submission", files)
        subprocess.run(["bash", "./run_autograder"], cwd=top, env=environment, check=True)
        return json.loads((top / "results/results.json").read_text(encoding="utf-8"))

    return graded


def test_each_submission_gets_its_points_and_sees_only_what_is_public(graded):
    right = graded({"exercise.py": READ + "answer = {'open': x, 'shut': 3, 'why': 'So.'}"})
    wrong = graded({"exercise.py": READ + "answer = {'open': x, 'shut': -3, 'why': 'So.'}"})
    assert (right["score"], wrong["score"]) == (5, 2)
    *visible, hidden = wrong["tests"]
    assert visible == right["tests"][:-1]
    assert [(test["visibility"], test.get("max_score")) for test in visible] == [
        ("visible", None),
        ("visible", 2),
    ]
    assert (hidden["visibility"], hidden["score"], hidden["max_score"]) == ("after_published", 0, 3)
    assert "sign is reversed" in hidden["output"]

    cell = READ + "from pcatheory import course\ncourse.check('task', {'shut': 2 * x})"
    assert graded({"hw.ipynb": notebook(cell)})["score"] == 3
    assert "The process died" in graded({"task.py": "import os; os._exit(1)"})["tests"][0]["output"]
    nothing = graded({"scan.pdf": "x"})
    assert (nothing["score"], nothing["tests"][0]["output"]) == (0, "No answer was found.")
    assert "scan.pdf" in nothing["output"]
