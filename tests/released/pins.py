"""What each release promised is pinned in a folder named for its version, and is never edited.

`names`, `commands`, `keys` and `stored` each describe one side of the installed package. The tests compare
that description with every release's pin. To pin a new release, raise the version, install it, and run
`python -m tests.released.names`, and likewise the other three.
"""

import json
import shlex
import shutil
from contextlib import chdir, contextmanager
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from click.testing import CliRunner

from pcatheory.cli import main

HERE = Path(__file__).parent
RELEASES = sorted(path.parent.name for path in HERE.glob("*/names.json"))


def read(release, name):
    return json.loads((HERE / release / f"{name}.json").read_text(encoding="utf-8"))


def write(name, description):
    """One entry a line. A pin that exists is not replaced."""
    folder = HERE / version("pcatheory")
    folder.mkdir(exist_ok=True)
    with (folder / f"{name}.json").open("x", encoding="utf-8") as file:
        file.write(_layout(description, "") + "\n")


def _layout(value, indent):
    line = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict) or len(line) < 100:
        return line
    inner = indent + "  "
    entries = [f"{inner}{_layout(key, inner)}: {_layout(item, inner)}" for key, item in value.items()]
    return "{\n" + ",\n".join(entries) + f"\n{indent}}}"


@contextmanager
def among_files():
    """Work in a copy of `files`, where a student's code has the suffix .txt to keep the linter off it."""
    with TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(HERE / "files", folder, dirs_exist_ok=True)
        for path in list(Path().rglob("*.py.txt")):
            path.rename(path.with_suffix(""))
        yield


def run(command):
    """The exit code and the JSON of `pcatheory COMMAND --json`."""
    result = CliRunner().invoke(main, [*shlex.split(command), "--json"], catch_exceptions=False)
    assert result.stdout, result.stderr
    return result.exit_code, json.loads(result.stdout)
