"""Zips as people make them, and zips that must be refused."""

import io
import os
import stat
import sys
import zipfile

import pytest

from pcatheory.course.grader import archives, contents
from pcatheory.course.grader.archives import Copy
from pcatheory.course.grader.contents import Entry, in_folder
from tests.course.grader.submissions import lay_out, zipped

posix = pytest.mark.skipif(sys.platform == "win32", reason="links and pipes are POSIX's")


@pytest.fixture
def unpack(tmp_path):
    def unpack(data):
        copy = Copy(tmp_path / "a" / "b" / "copy")
        copy.add([Entry(("w.zip",), len(data), lambda: io.BytesIO(data))])
        assert all(copy.folder in path.parents for path in tmp_path.rglob("*") if path.is_file())
        return [(str(file), file.path.read_bytes()) for file in copy.files], dict(copy.faults)

    return unpack


@pytest.mark.parametrize("name", ["../../x", "a/../../../../x", "..\\..\\..\\x", "C:\\x", "c:/x", "{}/x"])
def test_a_path_that_leads_outside_is_named_and_left_out(unpack, tmp_path, name):
    files, faults = unpack(zipped({name.format(tmp_path): "out", "kept": "in"}))
    assert files == [("w.zip/kept", b"in")]
    [(cause, [path])] = faults.items()
    assert cause in ("its path is absolute", "its path has .. in it")
    assert path.endswith("/x")


def test_a_link_in_a_zip_is_never_made(unpack, tmp_path):
    link = zipfile.ZipInfo("up")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    files, faults = unpack(zipped([(link, str(tmp_path)), ("up/x", "in")]))
    assert files == [("w.zip/up/x", b"in")]
    assert faults == {"it is a link, and links are not followed": ["w.zip/up"]}


@posix
def test_in_a_folder_only_a_link_at_the_top_is_followed_and_no_pipe_is_read(tmp_path):
    lay_out(tmp_path, {"elsewhere/x": "", "class/": ""})
    (tmp_path / "class/ada").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere/loop").symlink_to(tmp_path / "class")
    os.mkfifo(tmp_path / "elsewhere/pipe")
    assert {entry.parts[1]: entry.fault for entry in in_folder(tmp_path / "class")[1:]} == {
        "loop": "it is a link, and links are not followed",
        "pipe": "it is no ordinary file",
        "x": "",
    }


def test_clutter_goes_without_a_word_even_around_work(unpack):
    clutter = [
        "__MACOSX/c/._x",
        "c/.ipynb_checkpoints/x",
        "c/.venv/x",
        "c/pyvenv.cfg",
        "c/bin/x",
        "e/site-packages/x",
    ]
    assert unpack(zipped(dict.fromkeys([*clutter, "c/x", "bin/x"], ""))) == (
        [("w.zip/c/x", b""), ("w.zip/bin/x", b"")],
        {},
    )


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_name_without_the_flag_for_utf8_is_read(unpack, encoding):
    name = "Zoë\\x".encode(encoding)
    stand_in = "q" * len(name)
    assert unpack(zipped({stand_in: "1"}).replace(stand_in.encode(), name))[0] == [("w.zip/Zoë/x", b"1")]


def test_names_that_collide_are_all_kept(unpack):
    pairs = [("x", "1"), ("x", "2"), ("X", "3"), ("x/y", "4"), ("x?", "5"), ("x*", "6")]
    assert unpack(zipped(pairs)) == ([(f"w.zip/{name}", text.encode()) for name, text in pairs], {})


def nested(depth):
    return zipped({"z.zip": nested(depth - 1)} if depth > 1 else {"x": "1"})


def with_field(data, offset, value):
    """Another value in the first record of the zip's index."""
    start = data.index(b"PK\1\2") + offset
    return data[:start] + value + data[start + len(value) :]


def test_three_zips_may_be_nested(unpack):
    assert unpack(nested(3)) == ([("w.zip/z.zip/z.zip/x", b"1")], {})


REFUSED = {
    "it is empty": b"",
    "it holds no work": zipped({"c/": "", "__MACOSX/x": ""}),
    "it is damaged, cut short, or no zip file": zipped({"x": "1"})[:-30],
    "it is encrypted": with_field(zipped({"x": "1"}), 8, b"\1\0"),
    "it is damaged inside its zip": with_field(zipped({"x": "0" * 10**6}), 24, (5).to_bytes(4, "little")),
    "it is not compressed by Deflate": zipped({"x": "1"}, zipfile.ZIP_BZIP2),
    "limit of 500 MB": with_field(zipped({"x": "1"}), 24, (10**9).to_bytes(4, "little")),
    "limit of 5,000 files": zipped({str(k): "" for k in range(5001)}, zipfile.ZIP_STORED),
    "limit of 3 zips": nested(4),
    "more than 30 folders deep": zipped({"d/" * 2000 + "x": ""}),
    "it cannot be read": zipped({"x" * 300: ""}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(unpack, cause):
    files, faults = unpack(REFUSED[cause])
    assert not files
    assert [cause in fault for fault in faults] == [True]


def test_the_limit_on_size_is_for_all_of_a_students_zips_together(unpack, monkeypatch):
    monkeypatch.setattr(archives, "MOST_BYTES", 15_000)
    files, faults = unpack(zipped(dict.fromkeys(["a.zip", "b.zip"], zipped({"x": "0" * 10_000}))))
    assert [name for name, _ in files] == ["w.zip/a.zip/x"]
    assert list(faults.values()) == [["w.zip/b.zip"]]


def test_a_long_index_is_refused_unread(unpack, monkeypatch):
    monkeypatch.setattr(contents, "MOST_INDEX_BYTES", 1000)
    [cause] = unpack(zipped({str(k): "" for k in range(100)}))[1]
    assert "its list of names is longer than the limit" in cause
