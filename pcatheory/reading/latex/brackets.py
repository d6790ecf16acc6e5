"""Cutting a row of atoms into parts, outside its brackets."""

from collections.abc import Iterator

from pcatheory.reading.latex.atoms import Atom

BRACKETS = {"(": ")", "[": "]", "{": "}", "⟨": "⟩"}


def side_by_side(atoms: list[Atom]) -> list[list[Atom]]:
    """u₁ u₂ or u₁ | u₂, as the letters with their scripts."""
    items: list[list[Atom]] = []
    for atom in atoms:
        if atom.kind == "letter" or not items:
            items.append([])
        if atom.sign not in ("|", "quad"):
            items[-1].append(atom)
    return [each for each in items if each]


def depths(atoms: list[Atom]) -> Iterator[int]:
    """Of each atom in brackets. A bracket itself counts as inside, and a bra or a ket as no bracket."""
    depth = 0
    are_angles_paired = sum(each.sign == "⟨" for each in atoms) == sum(each.sign == "⟩" for each in atoms)
    has_ket = not are_angles_paired or next((a.sign for a in atoms if a.sign in ("⟨", "⟩")), "") == "⟩"
    for atom in atoms:
        sign = "" if has_ket and atom.sign in ("⟨", "⟩") else atom.sign
        depth += sign in BRACKETS
        yield depth
        depth = max(0, depth - (sign in BRACKETS.values()))


def split(atoms: list[Atom], *signs: str) -> list[list[Atom]]:
    """At these signs, outside brackets."""
    parts: list[list[Atom]] = [[]]
    for atom, depth in zip(atoms, depths(atoms), strict=True):
        if atom.sign in signs and not depth:
            parts.append([])
        else:
            parts[-1].append(atom)
    return parts
