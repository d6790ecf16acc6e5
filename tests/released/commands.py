"""The commands, arguments and flags. `python -m tests.released.commands` pins them for a release."""

import click

from pcatheory.cli import main
from tests.released import pins


def describe(command=main, name="pcatheory", parent=None):
    """For each command, its arguments by position and its flags by each spelling."""
    context = click.Context(command, parent, name, **command.context_settings)
    parameters = command.get_params(context)
    arguments = [each for each in parameters if isinstance(each, click.Argument)]
    own = {f"argument {place}": _parameter(each) for place, each in enumerate(arguments, 1)}
    for option in parameters:
        if isinstance(option, click.Option):
            own |= dict.fromkeys(option.opts, _parameter(option))
            own |= dict.fromkeys(option.secondary_opts, _parameter(option) | {"negates": True})
    found = {name: own}
    if isinstance(command, click.Group):
        for word in command.list_commands(context):
            found |= describe(command.get_command(context, word), f"{name} {word}", context)
    return found


def _parameter(parameter):
    """`values` is how many words it takes, or −1 for any number. What is absent or false is left out."""
    info = parameter.to_info_dict()
    kind = info["type"]
    if info.get("is_flag"):
        # A lone flag's default is None or False, by the version of click.
        return {"values": 0, "default": info["default"] if info["secondary_opts"] else bool(info["default"])}
    found = {
        "values": info["nargs"],
        "type": kind["name"].removesuffix(" range"),
        "default": info["default"],
        "required": info["required"],
        "multiple": info["multiple"],
        "without a value": info.get("flag_value") or None,
        "choices": kind.get("choices"),
        "min": kind.get("min"),
        "max": kind.get("max"),
    }
    return {key: value for key, value in found.items() if value is not None and value is not False}


if __name__ == "__main__":
    pins.write("commands", describe())
