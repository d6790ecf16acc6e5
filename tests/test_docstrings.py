"""`help` on any public name gives its definition, its parameters, its result and an example."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

PAGES = sorted(Path(__file__).parents[1].glob("docs/api/*.md"))
MODULES = [page.read_text("utf-8").split()[1] for page in PAGES]
PUBLIC = {
    f"{module}.{name}": thing
    for module in MODULES
    for name in import_module(module).__all__
    if callable(thing := getattr(import_module(module), name))
}
CLASSES = {name: thing for name, thing in PUBLIC.items() if inspect.isclass(thing)}
MEMBERS = {
    f"{name}.{member}": getattr(thing, member)
    for name, thing in CLASSES.items()
    for base in thing.__mro__
    if base.__module__.startswith("pcatheory")
    for member in vars(base)
    if not member.startswith("_")
}
METHODS = {name: member for name, member in MEMBERS.items() if inspect.isroutine(member) and callable(member)}
FUNCTIONS = {name: thing for name, thing in PUBLIC.items() if name not in CLASSES} | METHODS


def sections(thing):
    definition, *parts = re.split(r"^(\w[\w ]*)\n-{3,}\n", inspect.getdoc(thing) or "", flags=re.MULTILINE)
    return {"Definition": definition, **dict(zip(parts[::2], parts[1::2], strict=True))}


def entries(section):
    """The names that a section describes."""
    lines = re.findall(r"^([*\w, ]+?)(?: :.*)?\n +\S", section, flags=re.MULTILINE)
    return [name.strip("* ") for line in lines for name in line.split(",")]


def parameters(thing):
    return {name: found for name, found in inspect.signature(thing).parameters.items() if name != "self"}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_is_defined_with_its_parameters_and_its_result(name):
    function, found = FUNCTIONS[name], sections(FUNCTIONS[name])
    assert found["Definition"].strip()
    assert entries(found.get("Parameters", "")) == list(parameters(function))
    assert "Returns" in found or inspect.signature(function).return_annotation in (None, "None")


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_is_defined_with_its_parameters_or_its_attributes(name):
    found = sections(CLASSES[name])
    assert found["Definition"].strip()
    if "Parameters" in found:
        assert entries(found["Parameters"]) == list(parameters(CLASSES[name]))
    described = entries(found.get("Parameters", "")) + entries(found.get("Attributes", ""))
    fields = [field for field in inspect.get_annotations(CLASSES[name]) if not field.startswith("_")]
    assert [field for field in fields if field not in described] == []


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_has_an_example(name):
    assert ">>> " in sections(PUBLIC[name]).get("Examples", "")


@pytest.mark.parametrize("name", FUNCTIONS)
def test_no_parameter_takes_anything(name):
    hints = {key: found.annotation for key, found in parameters(FUNCTIONS[name]).items()}
    assert [key for key, hint in hints.items() if str(hint) in ("Any", "typing.Any")] == []


@pytest.mark.parametrize("name", FUNCTIONS)
def test_help_names_a_wide_type_and_does_not_spell_it_out(name):
    assert "_support.arguments" not in str(inspect.signature(FUNCTIONS[name]))
