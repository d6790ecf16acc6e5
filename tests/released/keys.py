"""The keys of each command's JSON. `python -m tests.released.keys` pins them for a release."""

from collections import defaultdict

from tests.released import pins

# Between them, these reach every key.
COMMANDS = [
    "tour",
    "fit penguins --form standardized",
    "fit katrina --form minkowski --c 299792458 --digits 20",
    "fit wind",
    "fit identity.csv --covariance --explain",
    "fit hermitian.csv --covariance --form hermitian.csv --exact",
    "fit penguins --exact",
    "fit light.csv --form minkowski --explain",
    "compare penguins",
    "compare penguins --form 1,0,0,0 --keep 1",
    "diagnose penguins --eigenvalues 2.75,0.77",
    "diagnose identity.csv --covariance --eigenvalues 7,3",
    "check verdicts.txt",
    "theorems",
    "audit pcas.py:right --shapes 5x2",
    "audit pcas.py:ignores_the_form --forms indefinite --dtype complex128 --shapes 5x2",
    "audit pcas.py:not_finite --shapes 5x2",
    "audit pcas.py:Faulty --shapes 12x2,12x3,12x4,12x5,12x6,12x7,12x8,12x9",
    "course init course-1 --chapters 1",
    "course check course-1",
    "course check course-1/1-covariance/1-sample-covariance",
    "course hint sample-covariance",
    "sheet --seed ada --topics covariance",
    "sheet --seed ada --solutions",
    "grade answers-1.txt",
    "grade class --chapters 1",
]
TYPES = {dict: "object", list: "array", str: "string", int: "number", float: "number", bool: "boolean"}


def describe(command):
    """The exit code, and the types found at each path. `[]` stands for every entry of an array."""
    with pins.among_files():
        code, record = pins.run(command)
    types = defaultdict(set)
    for path, value in _walk("$", record):
        types[path].add("null" if value is None else TYPES[type(value)])
    return {"exit code": code, "types": {path: sorted(names) for path, names in types.items()}}


def _walk(path, value):
    yield path, value
    if isinstance(value, list):
        for item in value:
            yield from _walk(f"{path}[]", item)
    elif isinstance(value, dict):
        for key, item in value.items():
            # The keys of `checks` are sentences for people, and may be reworded.
            yield from _walk(f"{path}.*" if path.endswith(".checks") else f"{path}.{key}", item)


if __name__ == "__main__":
    pins.write("keys", {command: describe(command) for command in COMMANDS})
