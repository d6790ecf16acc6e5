import pytest

from pcatheory.reading.tables import read


@pytest.fixture
def reading(tmp_path):
    """Read text or bytes as a file."""

    def read_content(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read(path, **options)

    return read_content
