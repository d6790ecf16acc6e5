"""Ctrl-C, a closed pipe and a full disk."""

import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from pcatheory.cli import main
from tests.course.grader.submissions import FIRST, lay_out

slow = pytest.mark.slow
on_posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals and pipes")
with_full_device = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")

NO_ROOM = "No space left on device"
# A process that runs in the background inherits a Ctrl-C that is ignored.
START = "import signal; signal.signal(2, signal.default_int_handler); from pcatheory.cli import main; main()"
# Short and long results, by click and without it, from each kind of ending.
PRINTING = [
    "--help",
    "fit --help",
    "course hint 1.1 --count 1",
    pytest.param("fit penguins --form standardized --scores -", marks=slow),
    pytest.param("fit - --scores -", marks=slow),
    pytest.param("check -", marks=slow),
    pytest.param("diagnose penguins --eigenvalues 1234", marks=slow),
    pytest.param("sheet --seed 1 --topics covariance --solutions", marks=slow),
]
INPUTS = {"fit": "1\n3\n", "check": "1 = 2\n"}


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)  # so that some output is left for the last flush


def run(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE):
    command = [sys.executable, "-m", "pcatheory", *words.split()]
    text = INPUTS.get(words.split()[0], "")
    return subprocess.run(command, input=text, stdout=stdout, stderr=stderr, encoding="utf-8")


def complaints(stderr):
    return [line for line in stderr.splitlines() if not line.startswith("Read ")]


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.fixture
def full_device():
    with open("/dev/full", "wb") as device:
        yield device


@on_posix
@pytest.mark.parametrize("words", PRINTING)
def test_a_closed_pipe_ends_quietly(words, closed_pipe):
    result = run(words, stdout=closed_pipe)
    assert (result.returncode, complaints(result.stderr)) == (141, [])


@on_posix
@pytest.mark.parametrize("words", ["fit --no-such-flag", pytest.param("fit -", marks=slow)])
def test_a_closed_standard_error_is_a_closed_pipe_too(words, closed_pipe):
    assert run(words, stderr=closed_pipe).returncode == 141


@with_full_device
@pytest.mark.parametrize("words", PRINTING)
def test_a_full_standard_output_is_one_line_and_exit_2(words, full_device):
    result = run(words, stdout=full_device)
    assert result.returncode == 2
    assert complaints(result.stderr) == [f"Error: the output cannot be written ({NO_ROOM})."]


@with_full_device
def test_with_nowhere_to_complain_the_exit_code_is_still_2(full_device):
    assert run("--help", stdout=full_device, stderr=full_device).returncode == 2


def fill_the_disk(monkeypatch, device):
    """Files can still be made and emptied, as on a real disk, but take no bytes."""
    really_open = Path.open

    def open_on_a_full_disk(path, mode="r", *arguments, **options):
        stream = really_open(path, mode, *arguments, **options)
        if set(mode) & set("wxa") and path.resolve().is_relative_to(Path.cwd()):
            os.dup2(device.fileno(), stream.fileno())
        return stream

    monkeypatch.setattr(Path, "open", open_on_a_full_disk)


@with_full_device
@pytest.mark.parametrize(
    ("before", "words"),
    [
        ("fit wind --scores old.csv", "fit penguins --scores old.csv --reconstruction new.npy"),
        ("explore wind", "explore"),
        ("course init . --chapters 1", "course init . --chapters 2"),
        ("course init . --chapters 1", "course hint 1.1"),
        ("sheet --seed 1 --topics covariance --out .", "sheet --seed 2 --topics covariance --out ."),
        ("grade class", "grade class"),
        pytest.param("fit wind --plot old.svg", "fit penguins --plot old.svg --report new.html", marks=slow),
        pytest.param(*["audit sklearn.decomposition:PCA --shapes 4x2 --export old.py"] * 2, marks=slow),
    ],
)
def test_a_full_disk_is_one_line_and_changes_no_file(before, words, monkeypatch, full_device):
    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    lay_out(Path(), {"class/ada/": "", "class/bo/": ""})
    assert CliRunner().invoke(main, before.split()).exit_code == 0
    old = files()
    fill_the_disk(monkeypatch, full_device)
    result = CliRunner().invoke(main, words.split(), catch_exceptions=False)
    [line] = [line for line in result.stderr.splitlines() if line.startswith("Error")]
    assert "cannot be written" in line
    assert NO_ROOM in line
    assert (result.exit_code, files()) == (2, old)


@pytest.mark.parametrize("step", ["shutil.copyfileobj", "tempfile.mkdtemp"])
def test_a_full_temporary_disk_does_not_become_a_mark(step, monkeypatch):
    def fail(*_, **__):
        raise OSError(errno.ENOSPC, NO_ROOM)

    lay_out(Path(), {f"class/{name}/{FIRST}": "answer = 1" for name in ("ada", "bo")})
    monkeypatch.setattr(step, fail)
    result = CliRunner().invoke(main, ["grade", "class"], catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (2, "")
    assert complaints(result.stderr) == [f"Error: the output cannot be written ({NO_ROOM})."]


def interrupt(*_, **__):
    raise KeyboardInterrupt


def interrupt_an_import(*_, **__):
    try:
        interrupt()
    except KeyboardInterrupt as error:
        raise ImportError("initialization failed") from error


@pytest.mark.parametrize("name", main.list_commands(None))
def test_ctrl_c_exits_130_in_every_command(name, monkeypatch):
    command = main.get_command(None, name)
    monkeypatch.setattr(command, "params", [])
    monkeypatch.setattr(command, "no_args_is_help", False)
    monkeypatch.setattr(command, "invoke", interrupt)
    result = CliRunner().invoke(main, [name], catch_exceptions=False)
    assert (result.exit_code, result.output) == (130, "\nAborted!\n")


@pytest.mark.parametrize("fault", [interrupt, interrupt_an_import])
def test_ctrl_c_exits_130_while_the_words_are_parsed_or_a_library_loads(fault, monkeypatch):
    monkeypatch.setattr(click.Group, "parse_args", fault)
    assert CliRunner().invoke(main, ["tour"], catch_exceptions=False).exit_code == 130


@on_posix
def test_ctrl_c_inside_exec_exits_130_too():
    Path("interrupted.py").write_text(
        "import runpy, signal, click\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "click.Group.parse_args = lambda *_: exec('signal.raise_signal(signal.SIGINT)')\n"
        "runpy.run_module('pcatheory', run_name='__main__')\n",
        encoding="utf-8",
    )
    assert subprocess.run([sys.executable, "-m", "interrupted"], capture_output=True).returncode == 130


@on_posix
@pytest.mark.parametrize(
    "words",
    [
        "audit mine.py:pca",
        pytest.param("course check mine", marks=slow),
        pytest.param("grade class", marks=slow),
    ],
)
def test_ctrl_c_draws_no_traceback_from_a_worker_that_is_still_starting(words):
    # Python runs this file as it starts, so a worker stays here until the signal has come.
    stall = (
        "import pathlib, signal, sys, time\n"
        "if '--multiprocessing-fork' in sys.argv:\n"
        "    pathlib.Path('started').touch()\n"
        "    while signal.SIGINT not in signal.sigpending():\n"
        "        time.sleep(0.01)\n"
    )
    CliRunner().invoke(main, ["course", "init", "mine", "--chapters", "1"])
    answer = "answer = 1"
    files = {"site/sitecustomize.py": stall, "mine.py": "pca = print", f"class/ada/{FIRST}": answer}
    lay_out(Path(), files | {f"mine/{FIRST}": answer, "class/bo/": ""})
    path = os.pathsep.join([str(Path("site").resolve()), *filter(None, [os.environ.get("PYTHONPATH")])])
    with subprocess.Popen(
        [sys.executable, "-c", START, *words.split()],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        env=os.environ | {"PYTHONPATH": path},
    ) as process:
        while not Path("started").exists() and process.poll() is None:
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)
        _, stderr = process.communicate(timeout=120)
    assert (process.returncode, stderr) == (130, "\nAborted!\n")
