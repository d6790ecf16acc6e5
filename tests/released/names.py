"""The public names, members and signatures. `python -m tests.released.names` pins them for a release."""

import inspect
from importlib import import_module

import pandas as pd

import pcatheory
from pcatheory import derivations, exact, hilbert, numeric, theorems
from pcatheory.sklearn import PCA
from tests.released import pins

MODULES = [
    "pcatheory",
    "pcatheory.course",
    "pcatheory.datasets",
    "pcatheory.derivations",
    "pcatheory.display",
    "pcatheory.exact",
    "pcatheory.hilbert",
    "pcatheory.metric",
    "pcatheory.numeric",
    "pcatheory.sklearn",
    "pcatheory.testing",
    "pcatheory.theorems",
]
PRIVATE_CONSTRUCTORS = (pcatheory.Certificate, pcatheory.Frame, pcatheory.Quotient)
OPERATORS = ["__array__", "__bool__", "__eq__", "__getitem__", "__hash__", "__len__", "__matmul__"]


def describe():
    """For each name, its `parameters` if it can be called, and what it `has` as a module, class or object."""
    modules = [import_module(name) for name in MODULES]
    public = {f"{m.__name__}.{name}": getattr(m, name) for m in modules for name in m.__all__}
    classes = [value for value in public.values() if inspect.isclass(value)]
    found = {}
    for name, value in public.items():
        if inspect.isclass(value):
            found |= _object(name, value, classes)
        elif callable(value):
            found[name] = {"parameters": _parameters(value)}
    for name, value in _results().items():
        found |= _object(name, value, classes)
    found |= {m.__name__: {"has": [name for name in m.__all__ if name in dir(m)]} for m in modules}
    found["theorems.names()"] = {"has": theorems.names()}
    found["derivations.examples()"] = {"has": list(derivations.examples())}
    return dict(sorted(found.items()))


def _results():
    """Objects whose class has no public name, or that have more members than their class shows."""
    rows = [[0, 0], [1, 2], [3, 1]]
    expansion = hilbert.karhunen_loeve(lambda s, t: s * t, (0, 1), terms=1)
    return {
        "exact.pca()": exact.pca(rows),
        "exact.pca().evalf()": exact.pca(rows).evalf(),
        "exact.signature()": exact.signature([[1]]),
        "explain()": pcatheory.explain(rows),
        "hilbert.karhunen_loeve().eigenfunctions": expansion.eigenfunctions,
        "NoEigenbasisError()": pcatheory.NoEigenbasisError("It touches the light cone."),
        "numeric.pca()": numeric.pca(rows),
        "numeric.signature()": numeric.signature([[1]]),
        "sklearn.PCA().fit()": PCA().fit(pd.DataFrame(rows, columns=["x", "y"])),
    }


def _object(name, value, public_classes):
    """A class or an instance, and its methods. What other packages give it is held by its `bases`."""
    kind = value if inspect.isclass(value) else type(value)
    ours = [base for base in kind.__mro__ if base.__module__.startswith("pcatheory")]
    members = {member for owner in [value, *ours] for member in getattr(owner, "__dict__", ())}
    members |= set(getattr(kind, "__dataclass_fields__", ()))
    members = sorted(member for member in members if not member.startswith("_") or member == "__call__")
    operators = [each for each in OPERATORS if any(vars(base).get(each) for base in ours)]
    bases = [
        base.__name__
        for base in kind.__mro__[:-1]
        if base is not value and (base in public_classes or base.__module__ in ("builtins", "sklearn.base"))
    ]
    found = {name: {"has": members + operators, "bases": bases}}
    if issubclass(kind, tuple):
        found[name]["unpacks to"] = list(kind._fields)
    if value is kind and kind not in PRIVATE_CONSTRUCTORS:
        constructor = kind.__new__ if issubclass(kind, tuple) else kind.__init__
        found[name]["parameters"] = _parameters(constructor)
    for member in members:
        if inspect.isfunction(defined := inspect.getattr_static(kind, member, None)):
            found[f"{name}.{member}"] = {"parameters": _parameters(defined)}
        elif isinstance(defined, classmethod | staticmethod):
            found[f"{name}.{member}"] = {"parameters": _parameters(getattr(kind, member))}
    return found


def _parameters(function):
    """As Python writes them, with the marks / and *, and without annotations."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for name, parameter in inspect.signature(function).parameters.items()
        if name != "self" and not name.startswith("_")
    ]
    words = [str(parameter) for parameter in parameters]
    kinds = [parameter.kind for parameter in parameters]
    if inspect.Parameter.KEYWORD_ONLY in kinds and inspect.Parameter.VAR_POSITIONAL not in kinds:
        words.insert(kinds.index(inspect.Parameter.KEYWORD_ONLY), "*")
    if count := kinds.count(inspect.Parameter.POSITIONAL_ONLY):
        words.insert(count, "/")
    return words


if __name__ == "__main__":
    pins.write("names", describe())
