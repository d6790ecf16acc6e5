"""What a certificate is made of, and which lines of the text it rests on."""

from collections.abc import Iterable

from pcatheory.derivations.kernel.certificates import Inference


def lines_in(certificate: Inference) -> list[Inference]:
    """Each once, from the last back."""
    lines, seen = [certificate], {certificate}
    for line in lines:  # it grows as it is read
        lines += [each for each in dict.fromkeys(line.premises) if each not in seen]
        seen.update(line.premises)
    return lines


def cited(lines: Iterable[Inference], *reasons: str) -> list[int]:
    """The lines of the text that these take as given for one of the reasons, in order."""
    given = (line.arguments[0] for line in lines if line.rule == "given")
    return sorted(each.line for each in given if each.reason in reasons)
