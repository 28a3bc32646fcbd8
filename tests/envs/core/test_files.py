"""Reading files as people save them, and writing them whole."""

import codecs

import pytest

from coven_rl.envs import InputError
from coven_rl.envs.core.files import MOST_TEXT_BYTES, read_text, read_toml, write_atomically

TEXT = "Révolte\r\nsecond\rthird\n"


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "utf-16-le")),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    ],
)
def test_encodings_and_line_ends_do_not_matter(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    assert read_text(tmp_path / "file") == "Révolte\nsecond\nthird\n"


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"PK\3\4\0\0", "Save it as UTF-8"),
        ("a = 1\nb = 'Zoë'".encode("cp1252"), "line 2. Save it as UTF-8"),
        (b"#" * (MOST_TEXT_BYTES + 1), "is larger than"),
        (b"a = 1\nb = \n", "not valid TOML.*line 2"),
        (b"a = " + b"[" * 5000, "not valid TOML"),
    ],
    ids=["binary", "ansi", "huge", "broken", "deep"],
)
def test_an_unusable_file_is_named(tmp_path, data, complaint):
    (tmp_path / "mine.toml").write_bytes(data)
    with pytest.raises(InputError, match=f"mine.toml.*{complaint}"):
        read_toml(tmp_path / "mine.toml")


@pytest.mark.parametrize("name", ["missing.toml", "."])
def test_a_missing_file_or_a_folder_is_named(tmp_path, name):
    with pytest.raises(InputError, match="cannot read"):
        read_text(tmp_path / name)


def test_typographic_quotes_count_as_plain_only_where_they_must(tmp_path):
    path = tmp_path / "file"
    path.write_text("name\u00a0= \u201cChoir\u201d", encoding="utf-8")
    assert read_toml(path) == {"name": "Choir"}
    path.write_text('name = "The \u201cChoir\u201d"', encoding="utf-8")
    assert read_toml(path) == {"name": "The \u201cChoir\u201d"}


def test_spaces_and_accents_that_look_alike_are_alike(tmp_path):
    (tmp_path / "file").write_text('name = "Rust\u00a0Choi\u0308r"', encoding="utf-8")
    assert read_toml(tmp_path / "file") == {"name": "Rust Choïr"}


def test_writing_replaces_the_file_and_leaves_nothing_else(tmp_path):
    path = tmp_path / "new" / "file"
    for data in (b"first", b"second"):
        write_atomically(path, data)
    with pytest.raises(InputError, match="cannot write"):
        write_atomically(path.parent, b"over a folder")
    assert path.read_bytes() == b"second"
    assert set(tmp_path.rglob("*")) == {path.parent, path}
