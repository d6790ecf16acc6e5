"""Tests as source text: one for a finding, and a file for a whole audit. Both need only numpy and pytest."""

import ast
import inspect
import sys
import textwrap
from collections.abc import Iterable
from typing import Any

import numpy as np

from pcatheory.testing.checks import calls, estimator_laws, laws, trials

MARK = '"""Frozen cases with exact answers, written by `pcatheory audit --export`.'
UNNAMED = "# Bind the name `implementation` to the PCA that was audited."

_HELPERS = {
    name: value
    for module in (calls, laws, estimator_laws)
    for name, value in vars(module).items()
    if inspect.isfunction(value)
}

_IN_TIME = """def in_time(seconds, function, *arguments):
    results = []
    thread = threading.Thread(target=lambda: results.append(function(*arguments)), daemon=True)
    thread.start()
    thread.join(seconds)
    return thread.is_alive(), results
"""

_EXPORTED_TEST = """@pytest.mark.parametrize("name", CASES)
def test_pca(name):
    hangs, outcomes = in_time(SECONDS, examine, implementation, CASES[name])
    if hangs:
        pytest.exit(f"no answer for {name} in {SECONDS} seconds", 1)
    [outcome] = outcomes
    if "MemoryError" in outcome.error and CASES[name]["repeats"] > 1:
        pytest.skip("the table is too tall for this method")
    broken = outcome.error or f"{outcome.check.__doc__} Found, wanted, allowed: {outcome.comparison}"
    assert not outcome.law, f"{outcome.law}: {broken}"
"""


def pasted_test(
    binding: str, name: str, outcome: trials.Outcome, case: dict[str, Any], attempts: int, seconds: float
) -> str:
    """The body of the check that failed, with the case's numbers."""
    marks = ['@pytest.mark.filterwarnings("ignore")']
    parameters = ""
    if attempts > 1:
        parameters = "attempt"
        marks.append(f'@pytest.mark.parametrize("attempt", range({attempts}))')
    body = _hang_body(case, seconds) if outcome.law == "hang" else _body(outcome.check, case)
    test = "\n".join([*marks, f"def test_pca_{name}({parameters}):", textwrap.indent(body, "    ")])
    helpers = _helpers(test)
    if outcome.law == "hang":
        helpers.append(_IN_TIME)
    modules = [module for module in ("copy", "threading") if f"{module}." in "".join(helpers)]
    imports = "".join(f"import {module}\n" for module in modules) + "import numpy as np\nimport pytest\n"
    return "\n\n".join([imports + binding + "\n", *helpers, test + "\n"])


def exported_file(binding: str, cases: dict[str, dict[str, Any]], seconds: float) -> str:
    """The audit's own checks, as they are, and then the cases."""
    imports, bodies = {"import threading", "import pytest"}, []
    for module in (calls, laws, estimator_laws, trials):
        source = inspect.getsource(module)
        found = [node for node in ast.parse(source).body if isinstance(node, ast.Import | ast.ImportFrom)]
        imports |= {line for line in map(ast.unparse, found) if "pcatheory" not in line}
        bodies.append("\n".join(source.split("\n")[found[-1].end_lineno :]).strip() + "\n")
    table = "".join(
        f"    {name!r}: {{\n"
        + "".join(f"        {key!r}: {_literal(item)},\n" for key, item in case.items())
        + "    },\n"
        for name, case in cases.items()
    )
    head = f'{MARK}\n\nIt needs only numpy and pytest. The checks come first, and the cases last.\n"""\n\n'
    head += "\n".join(sorted(imports, key=lambda line: (line.startswith("from"), line)))
    head += f"\n\n{binding}\nSECONDS = {seconds:g}\n"
    return "\n\n".join([head, *bodies, _IN_TIME, f"CASES = {{\n{table}}}\n", _EXPORTED_TEST])


def binding_of(implementation: Any) -> str:
    """Source that binds the name `implementation`, if the object can be imported or built again."""
    if imported := _import_of(implementation):
        return f"{imported} as implementation"
    try:
        arguments = implementation.get_params(deep=False)
        defaults = inspect.signature(type(implementation)).parameters
        changed = {
            name: value for name, value in arguments.items() if repr(value) != repr(defaults[name].default)
        }
        ast.literal_eval(repr(changed))
    except (AttributeError, KeyError, SyntaxError, TypeError, ValueError):
        return UNNAMED
    keywords = ", ".join(f"{name}={value!r}" for name, value in changed.items())
    call = f"{type(implementation).__name__}({keywords})"
    return (
        f"{imported}\nimplementation = {call}" if (imported := _import_of(type(implementation))) else UNNAMED
    )


def _import_of(thing: Any) -> str | None:
    """From the outermost module that has it, since the defining one may be private."""
    name, parts = str(getattr(thing, "__qualname__", "")), str(getattr(thing, "__module__", "")).split(".")
    for module in (".".join(parts[: k + 1]) for k in range(len(parts))):
        found = sys.modules.get(module)
        if getattr(found, "__dict__", {}).get(name) is thing and all(map(str.isidentifier, parts)):
            return None if module == "__main__" else f"from {module} import {name}"
    return None


def _body(check: trials.Check, case: dict[str, Any]) -> str:
    _, *statements, last = _function(check).body
    names = trials.inputs_of(check)
    is_estimator, answers = "settings" in case, {"values", "axes", "fitted"} & set(names)
    given = dict.fromkeys([*_arguments(case), *(["settings"] if is_estimator else []), *names])
    lines = [f'"""{inspect.getdoc(check)}"""', *_assignments(case, given)]
    if "arguments" in names:
        lines.append(f"arguments = [{', '.join(_arguments(case))}]")
    if is_estimator and answers:
        lines += ["fitted = unfitted(implementation, settings)", "fitted.fit(rows.copy())"]
        if "fitted" not in names:
            lines.append("values, axes = read_fitted(fitted)")
    elif answers:
        call = f"implementation({', '.join(f'{name}.copy()' for name in _arguments(case))})"
        lines.append(
            f"values, axes = read({call}{', ' + repr(case['member']) if case['member'] != 'axes' else ''})"
        )
    lines += map(ast.unparse, statements)
    parts = zip(("found", "wanted", "allowed"), map(ast.unparse, last.value.elts), strict=True)
    lines += [f"{name} = {part}" for name, part in parts if part != name]
    return "\n".join([*lines, "assert agree(found, wanted, allowed)"])


def _hang_body(case: dict[str, Any], seconds: float) -> str:
    call = f"implementation, {', '.join(_arguments(case))}"
    lines = _assignments(case, _arguments(case))
    if "settings" in case:
        call = "use"
        lines += [
            f"fitted = unfitted(implementation, {case['settings']})",
            "",
            "def use():",
            "    fitted.fit(rows)",
            '    scores = getattr(fitted, "transform", np.asarray)(rows)',
            '    getattr(fitted, "inverse_transform", np.asarray)(scores)',
            "",
        ]
    return "\n".join(
        [*lines, f"hangs, results = in_time({seconds:g}, {call})", "assert results and not hangs"]
    )


def _arguments(case: dict[str, Any]) -> list[str]:
    return ["rows", "form"] if case["takes_form"] else ["rows"]


def _assignments(case: dict[str, Any], names: Iterable[str]) -> list[str]:
    literals = {name: _literal(case[name]) for name in names if name in case}
    if case["repeats"] > 1:
        literals["rows"] = f"np.tile({literals['rows']}, ({case['repeats']}, 1))"
    return [f"{name} = {literal}" for name, literal in literals.items()]


def _literal(value: Any) -> str:
    if not isinstance(value, np.ndarray):
        return repr(value)
    dtype = "" if value.dtype in (float, complex) else f", np.{value.dtype}"
    return f"np.array({(value + 0).tolist()}{dtype})"


def _helpers(source: str) -> list[str]:
    """The functions that this source calls, and those that they do, without their type hints."""
    found: dict[str, str] = {}
    waiting = [source]
    while waiting:
        for name in [node.id for node in ast.walk(ast.parse(waiting.pop())) if isinstance(node, ast.Name)]:
            if name in _HELPERS and name not in found:
                found[name] = ast.unparse(_function(_HELPERS[name])) + "\n"
                waiting.append(found[name])
    return list(found.values())


def _function(function: Any) -> Any:
    [node] = ast.parse(inspect.getsource(function)).body
    assert isinstance(node, ast.FunctionDef)
    node.returns = None
    for argument in node.args.args:
        argument.annotation = None
    return node
