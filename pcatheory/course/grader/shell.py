"""IPython's shell, made to run one statement at a time, with no terminal and nobody at the keyboard.

Only a worker with a notebook to run imports this. It uses what IPython 7.34, which Colab pins, shares with 9.
"""

import ast
import asyncio
import atexit
import dis
import io
import linecache
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from inspect import CO_COROUTINE
from pathlib import Path
from tempfile import TemporaryDirectory
from types import CodeType, ModuleType
from typing import Any
from unittest.mock import patch

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from IPython.utils.text import SList
from tqdm import tqdm, trange
from traitlets.config import Config

from pcatheory.course.process import MOST_INPUTS

MAGICS = {"time", "capture", "env", "pwd"}  # every other is skipped
WRAPPERS = {"%%time", "%%capture", "%%prun"}  # the code under them is the cell's own


@contextmanager
def open_shell(folder: Path) -> Iterator["Shell"]:
    """A new shell, which is `__main__` and `get_ipython()` while it is open."""
    with TemporaryDirectory(dir=folder) as profile:  # in place of ~/.ipython
        config = Config(HistoryManager={"enabled": False, "hist_file": ":memory:"})
        shell = Shell.instance(ipython_dir=profile, config=config)
    atexit.unregister(shell.atexit_operations)
    # Nobody sees the output, so no time goes into formatting it.
    shell.display_formatter.active_types = []
    shell.display_formatter.ipython_display_formatter.enabled = False
    try:
        with _unattended(), shell.builtin_trap, shell.display_trap, shell.captures, shell.loop:
            yield shell
    finally:
        shell.restore_sys_module_state()
        Shell.clear_instance()


@contextmanager
def _unattended() -> Iterator[None]:
    """Nothing waits at a terminal, and a progress bar needs no widgets."""
    tqdm.set_lock(threading.RLock())  # its own is a semaphore, which a killed worker would leak
    with (
        patch("getpass.getpass", lambda *_, **__: input()),
        patch("sys.breakpointhook", _skip),
        patch("pdb.set_trace", _skip),
        patch("IPython.core.debugger.set_trace", _skip),
        patch.multiple("tqdm.notebook", tqdm=tqdm, tqdm_notebook=tqdm, trange=trange, tnrange=trange),
    ):
        yield


def _skip(*_: object, **__: object) -> None:
    pass


class Shell(InteractiveShell):  # type: ignore[misc]
    """Call `read` on a cell, then `run` or `forget` on each statement: `run_cell` would stop at an error."""

    exiter = sys.exit
    system = system_piped = system_raw = enable_gui = init_virtualenv = _skip

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.captures, self.loop = ExitStack(), asyncio.Runner()

    def getoutput(self, *_: object, **__: object) -> Any:
        return SList()

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        return super().run_line_magic(magic_name, line, _stack_depth + 1) if magic_name in MAGICS else None

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        return super().run_cell_magic(magic_name, line, cell) if magic_name in MAGICS else None

    def read(self, cell: str, label: str) -> tuple[list[ast.stmt], str]:
        """Begin a cell. Gives its statements, and the text of its magics and shell lines."""
        self.captures.close()
        if not cell.strip():
            return [], ""
        # Versions differ on whether the count, by which `Out` is indexed, moves before a cell or after it.
        number = len(self.history_manager.input_hist_parsed)
        self.execution_count += number - self.displayhook.prompt_count
        self.history_manager.store_inputs(number, cell)
        code, magics = self._python(self._unwrapped(cell)), _Magics(self, label)
        statements = magics.visit(ast.parse(code, label)).body
        linecache.cache[label] = (len(code), None, code.splitlines(True), label)  # for `inspect.getsource`
        self._label = label
        self._shown = statements[-1] if statements and isinstance(statements[-1], ast.Expr) else None
        self._awaits = self.should_run_async(cell, transformed_cell=code)
        return statements, "\n".join(magics.skipped)

    def run(self, statement: ast.stmt) -> None:
        code, before = self._compiled(statement), self.user_ns.copy()
        sys.stdin = io.StringIO("\n" * MOST_INPUTS)
        try:
            if self._awaits or code.co_flags & CO_COROUTINE:
                if error := self.loop.run(self._awaited(code)):
                    raise error
            else:
                exec(code, self.user_ns)
        except BaseException:
            self.forget(statement, before)
            raise

    def forget(self, statement: ast.stmt, before: dict[str, Any] | None = None) -> None:
        """If `answer = f()` fails, the answer to an earlier exercise must not be judged in its place."""
        names, steps = self.user_ns, dis.get_instructions(self._compiled(statement))
        before = names if before is None else before
        targets = {step.argval for step in steps if step.opname == "STORE_NAME"}
        if statement is self._shown:
            targets.add("_")
        for name in targets & names.keys() & before.keys():
            if names[name] is before[name] and not isinstance(names[name], ModuleType):
                del names[name]

    def _unwrapped(self, cell: str) -> str:
        """The magic itself would run all of its code as one statement. Its line is left blank."""
        first = cell.lstrip().partition("\n")[0]
        magic, *arguments = first.split() or [""]
        if magic not in WRAPPERS:
            return cell
        if magic == "%%capture" and (name := next(filter(str.isidentifier, arguments), None)):
            self.user_ns[name] = self.captures.enter_context(capture_output())
        return self._unwrapped(cell.replace(first, "", 1))

    def _python(self, cell: str) -> str:
        """Python is left alone, as IPython can see a prompt in a string, or a magic in `cat, b = 1, 2`."""
        with suppress(SyntaxError):
            is_expression = all(isinstance(each, ast.Expr) for each in ast.parse(cell).body)
            may_be_magic = is_expression and "\n" not in cell.strip()  # such as `ls`, without its %
            if not may_be_magic and not cell.startswith("In ["):  # this prompt parses as an annotation
                return cell
        blank = cell.removesuffix(cell.lstrip()).count("\n")  # IPython drops these, but notes count them
        lines = ("\n" * blank + self.transform_cell(cell)).split("\n")
        while True:
            try:
                ast.parse(code := "\n".join(lines))
                return code
            except SyntaxError as error:
                # IPython allows `pip install x` only when it is alone in its cell.
                k = min(error.lineno or 1, len(lines)) - 1
                if not lines[k].lstrip().startswith(("pip install ", "conda install ")):
                    return code
                lines[k] = lines[k].replace(lines[k].lstrip(), "pass")

    def _compiled(self, statement: ast.stmt) -> Any:
        with self.compile.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
            if statement is self._shown:  # its value goes to the display hook, which sets `_` and `Out`
                return self.compile(ast.Interactive([statement]), self._label, "single")
            return self.compile(ast.Module([statement], []), self._label, "exec")

    async def _awaited(self, code: CodeType) -> BaseException | None:
        """An error is returned, so that its traceback starts in the cell and not in the event loop."""
        try:
            if (coroutine := eval(code, self.user_ns)) is not None:
                await coroutine
        except BaseException as error:
            return error
        return None


class _Magics(ast.NodeTransformer):
    """Puts the code after `%time` in its place, to show what it sets and checks. Collects what is skipped."""

    def __init__(self, shell: Shell, label: str) -> None:
        self.shell, self.label, self.skipped = shell, label, list[str]()

    def visit(self, node: ast.AST) -> Any:
        match node, _arguments(getattr(node, "value", None)):
            case ast.Expr() as statement, ["time", code]:
                return self._parsed(code or "pass", statement.lineno, "exec").body
            case ast.Assign() as assignment, ["time", code]:
                assignment.value = self._parsed(code, assignment.lineno, "eval").body
            case _, arguments:
                self.skipped += arguments
        return node if isinstance(node, ast.expr) else self.generic_visit(node)

    def _parsed(self, code: str, line: int, mode: str) -> Any:
        return self.visit(ast.parse("\n" * (line - 1) + self.shell.transform_cell(code), self.label, mode))


def _arguments(node: object) -> list[str]:
    """IPython turns a magic or a shell line into a call, `get_ipython().method("text", …)`."""
    match node:
        case ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython"))), arguments):
            return [str(each.value) for each in arguments if isinstance(each, ast.Constant)]
    return []
