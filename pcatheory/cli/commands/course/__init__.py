"""`pcatheory course`."""

import click

from pcatheory.cli.commands.course import autograder, check, hint, init, new, test


@click.group(commands=[init.init, check.check, hint.hint, new.new, test.test, autograder.autograder])
def course() -> None:
    """Work through a course, or write one.

    A student uses init, check and hint. An instructor uses new, test, init and autograder.
    """
