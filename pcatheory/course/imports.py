"""Which modules a student's code uses, so that an exercise can forbid some.

The code is read, and the names in it are looked up. That finds what a student does openly, and no more.
"""

import ast
import inspect
import sys
from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from pathlib import Path
from textwrap import dedent
from types import ModuleType
from typing import Any

# Checking an answer and loading data are never the work that is asked for.
_ALWAYS_ALLOWED = ("pcatheory.course", "pcatheory.datasets", "sklearn.datasets")
_CHANGING = ("append", "extend", "insert", "update", "add", "setdefault")

Names = Mapping[str, Any]


def objection(used: Set[str], forbidden: list[str]) -> str:
    """The feedback, or nothing.

    >>> objection({"numpy", "sklearn.decomposition.PCA"}, ["sklearn"])
    'It uses sklearn, which this exercise does not allow. Write that part yourself.'
    """
    for name in sorted(used):
        if not any(_is_within(name, module) for module in _ALWAYS_ALLOWED):
            for module in (module for module in forbidden if _is_within(name, module)):
                return f"It uses {module}, which this exercise does not allow. Write that part yourself."
    return ""


def _is_within(name: str, module: str) -> bool:
    return f"{name}.".startswith(f"{module}.")


def of_script(source: str, names: Names) -> set[str]:
    """All of a file that has run, except its experiments under `if __name__ == "__main__"`."""
    return set(_in_file(source, names, set()))


def of_value(value: Any) -> set[str]:
    """A function or a class, with the student's other functions that it calls."""
    return set(_of_object(value, getattr(value, "__globals__", {}), set())) if callable(value) else set()


class Trail:
    """The modules that went into each variable of a notebook, whose other cells may use any module."""

    def __init__(self, names: Names) -> None:
        self._names, self._used = names, dict[str, set[str]]()

    def behind(self, statement: ast.stmt) -> set[str]:
        earlier = [self._used.get(name, ()) for name in _read_by(statement)]
        return set(_in_code(statement, self._names, set())).union(*earlier)

    def follow(self, statement: ast.stmt) -> None:
        """Once it has run. What a function uses is looked up when it is called or judged."""
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            self._used.pop(statement.name, None)
            return
        used = self.behind(statement)
        for name in _changed_by(statement):
            if not isinstance(self._names.get(name), ModuleType):
                self._used[name] = used


def _read_by(statement: ast.stmt) -> Iterator[str]:
    """The variables whose earlier values it reads. It may set one first, as a loop does."""
    names = sorted(
        (node for node in ast.walk(statement) if isinstance(node, ast.Name)), key=lambda n: n.lineno
    )
    added_to = {node.target for node in ast.walk(statement) if isinstance(node, ast.AugAssign)}
    own, first_set = _bound_in(statement), dict[str, int]()
    for name in names:
        if isinstance(name.ctx, ast.Store) and name not in added_to:
            first_set.setdefault(name.id, name.lineno)
        elif name.id not in own and first_set.get(name.id, name.lineno) == name.lineno:
            yield name.id


def _changed_by(statement: ast.stmt) -> Iterator[str]:
    own = _bound_in(statement)
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) if name not in own:
                yield name
            case ast.Subscript(ast.Name(name), _, ast.Store()) | ast.Attribute(
                ast.Name(name), _, ast.Store()
            ):
                yield name
            case ast.Attribute(ast.Name(name), method) if method in _CHANGING:
                yield name


def _bound_in(statement: ast.stmt) -> set[str]:
    """Those that loops count with, and the parameters of lambdas."""
    loops = [node for node in ast.walk(statement) if isinstance(node, ast.comprehension | ast.For)]
    counters = {name.id for loop in loops for name in ast.walk(loop.target) if isinstance(name, ast.Name)}
    return counters | {node.arg for node in ast.walk(statement) if isinstance(node, ast.arg)}


def _in_file(source: str, names: Names, seen: set[int]) -> Iterator[str]:
    for statement in ast.parse(source).body:
        if not (isinstance(statement, ast.If) and ast.unparse(statement.test) == "__name__ == '__main__'"):
            yield from _in_code(statement, names, seen)


def _in_code(tree: ast.AST, names: Names, seen: set[int]) -> Iterator[str]:
    imported = dict[str, str]()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                imported[alias.asname or alias.name] = prefix + alias.name
                yield prefix + alias.name
                if _is_students(module := sys.modules.get(prefix[:-1] or alias.name)):
                    yield from _of_object(module, names, seen)
    yield from _in_expressions(tree, imported, names, seen)


def _in_expressions(tree: ast.AST, imported: dict[str, str], names: Names, seen: set[int]) -> Iterator[str]:
    """`np.linalg.svd` is one name, and no use of all that `np` has."""
    local = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    if isinstance(tree, ast.FunctionDef):
        local |= {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    paths = dict[ast.AST, str]()
    for node in ast.walk(tree):  # which reaches an attribute before what it is an attribute of
        match node:
            case ast.Attribute(owner, attribute):
                paths[owner] = f".{attribute}{paths.get(node, '')}"
            case ast.Name(name, ast.Load()) if name in imported:
                yield imported[name] + paths.get(node, "")
            case ast.Name(name, ast.Load()) if name in names and name not in local:
                yield from _of_object(names[name], names, seen, paths.get(node, ""))
            case ast.Call(ast.Name(call) | ast.Attribute(_, call), [ast.Constant(str(module)), *_]):
                if call in ("__import__", "import_module"):
                    yield module


def _of_object(value: Any, names: Names, seen: set[int], path: str = "") -> Iterator[str]:
    if isinstance(value, ModuleType) and not _is_students(value):
        yield value.__name__ + path
        return
    if id(value) in seen or not (callable(value) or isinstance(value, ModuleType)):
        return
    seen.add(id(value))
    value = getattr(value, "func", value) if type(value).__name__ == "partial" else value
    home = str(getattr(value, "__module__", ""))
    yield f"{home}.{getattr(value, '__name__', '')}"
    with suppress(OSError, TypeError, SyntaxError, ValueError):  # as when it has no source
        if isinstance(value, ModuleType):
            yield from _in_file(inspect.getsource(value), vars(value), seen)
        elif home.startswith("pcatheory.") or not (
            home == names.get("__name__") or _is_students(sys.modules.get(home))
        ):
            return
        elif inspect.isfunction(value):
            scope = {**value.__globals__, **inspect.getclosurevars(value).nonlocals}
            for statement in ast.parse(dedent(inspect.getsource(value))).body:
                yield from _in_code(statement, scope, seen)
        elif inspect.isclass(value):
            for member in (*value.__bases__, *vars(value).values()):
                yield from _of_object(member, names, seen)


def _is_students(module: ModuleType | None) -> bool:
    """Whether it is a notebook, or lies in the folder where the student's code runs."""
    if file := getattr(module, "__file__", None):
        return Path(file).parent == Path.cwd()
    return getattr(module, "__name__", "") == "__main__"
