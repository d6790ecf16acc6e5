"""The manual's commands run, and print what it says. Its Python examples run as doctests.

A `sh` block's commands must exit 0. After a `$` prompt, a command's output must match the lines below it,
in which `...` stands for anything. A block that follows a line ending in "`name.ext`:" is first saved under
that name, and one that follows "`name.ext` now reads:" must match that file.
"""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from pcatheory.cli import main

TOP = Path(__file__).parents[1]
PAGES = [TOP / "README.md", *sorted(TOP.glob("docs/**/*.md"))]
BLOCK = re.compile(
    r"(?:`([\w./-]+\.\w+(?=`:)|[^`\n]+(?=` now reads:))`( now reads)?:\n\n)?^```(\w*)\n(.*?)^```$",
    re.DOTALL | re.MULTILINE,
)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def commands(language, body):
    """Each with the output that is shown, or None."""
    if language == "sh":
        found = [(line, None) for line in body.replace("\\\n", "").splitlines()]
    else:
        found = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE)
    return [(line, shown) for line, shown in found if line.startswith(("pcatheory ", "cd "))]


def blocks(page):
    found = BLOCK.findall(page.read_text("utf-8"))
    return [(name, body, commands(kind, body), is_written) for name, is_written, kind, body in found]


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(block[2] for block in blocks(page))], ids=lambda page: page.stem
)
def test_the_commands_of_a_page_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webbrowser.open", lambda *_: True)
    monkeypatch.setattr("click.launch", lambda *_: 0)
    for name, body, lines, is_written in blocks(page):
        if is_written:
            assert Path(name).read_text(encoding="utf-8-sig") == body
        elif name and not lines:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(body, encoding="utf-8")
        for line, shown in lines:
            program, *words = shlex.split(line, comments=True)
            if program == "cd":
                monkeypatch.chdir(*words)
                continue
            words, target = (words[:-2], words[-1]) if words[-2:-1] == [">"] else (words, None)
            result = CliRunner().invoke(main, words, catch_exceptions=False)
            if target:
                Path(target).write_text(result.stdout, encoding="utf-8")
            elif shown is not None:
                assert doctest.OutputChecker().check_output(shown, result.output, FLAGS), result.output
            assert result.exit_code == 0 or shown, f"{line}\n{result.output}"


def test_the_manual_names_every_command_and_flag():
    manual = "\n".join(page.read_text("utf-8") for page in PAGES)
    commands = [main.get_command(None, name) for name in main.list_commands(None)]
    commands += [inner for command in commands for inner in getattr(command, "commands", {}).values()]
    flags = {flag for command in commands for parameter in command.params for flag in parameter.opts}
    assert [name for name in main.list_commands(None) if f"pcatheory {name}" not in manual] == []
    assert [flag for flag in flags if flag.startswith("--") and not re.search(rf"{flag}\b", manual)] == []
