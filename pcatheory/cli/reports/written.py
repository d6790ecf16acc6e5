"""What `course init` and `course new` print of the files that they have laid out."""

from collections.abc import Collection
from pathlib import Path

from pcatheory._support.text import counted


def written_text(files: Collection[Path], written: Collection[Path]) -> str:
    kept = len(files) - len(written)
    return f"Wrote {counted(len(written), 'file')}" + (f", and kept {kept} already there." if kept else ".")


def written_record(files: Collection[Path], written: Collection[Path]) -> dict[str, list[str]]:
    return {"written": list(map(str, written)), "kept": [str(path) for path in files if path not in written]}
