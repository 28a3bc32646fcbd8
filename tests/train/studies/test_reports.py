import csv
import importlib.util
import io
import json
from html.parser import HTMLParser

import pytest
from known_game import Trier

from coven_rl import envs, train
from coven_rl.train.reports.spreadsheets import csv_of

NAMES = ["<script>alert(1)</script>", '=HYPERLINK("x")', "$\\frac{$ &amp; 龍", "_[b]x\x1b[2J\ny"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.texts = [], [], {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.texts.setdefault(self.lasttag, []).append(data)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("report")
    field = {name: Trier(effort) for effort, name in enumerate(NAMES)}
    train.tournament(field, 16, "wager", out=out, workers=1)
    return out


def test_names_stay_text_in_a_page_that_needs_nothing_else(folder):
    page = Page((folder / "report.html").read_text("utf-8"))
    assert "script" not in page.tags
    assert page.tags.count("svg") == 3
    assert all(link.startswith("#") for link in page.links)
    for tag in ("td", "text"):
        assert {*NAMES[:3], "_[b]x [2J y"} <= set(page.texts[tag])
    assert page.texts["text"].count("_[b]x [2J y") == 4  # the legend included


def test_names_stay_whole_in_json_and_harmless_in_a_terminal(folder, coven):
    ratings = json.loads((folder / "results.json").read_text())["ratings"]
    assert {row["agent"] for row in ratings} == set(NAMES)
    out = coven("merge", folder)[1]
    assert ("\x1b" in out, "_[b]x" in out) == (False, True)


def test_names_stay_text_in_every_sheet(folder):
    sheets = {path.stem: path.read_text("utf-8-sig") for path in folder.glob("*.csv")}
    assert {"ratings", "payoffs", "games"} <= set(sheets)
    for text in sheets.values():
        assert not any(
            cell.startswith("=") for row in csv.reader(io.StringIO(text)) for cell in row
        )


@pytest.mark.parametrize(
    "text", ["=1", "+1", "-1", "@a", " =1", "\t=1", "007", "1-2", "TRUE", ".5", "May 5"]
)
def test_a_sheet_marks_text_that_would_be_read_as_something_else(text):
    sheet = csv_of([{"name": text, "plain": "./runs/1", "worth": -0.5}]).decode("utf-8-sig")
    assert sheet.splitlines()[1] == f'"\'{text.expandtabs(1)}","./runs/1",-0.5'


def test_without_the_extra_the_rest_is_written_and_the_page_can_follow(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(importlib.util, "find_spec", lambda name: None)
        advice = 'extra "reports". Run: pip install jinja2 matplotlib, and then: coven merge'
        with pytest.warns(UserWarning, match=advice):
            report = train.tournament([Trier(), Trier()], 1, "wager", out=tmp_path, workers=1)
    assert (tmp_path / "ratings.csv").exists()
    train.merge(tmp_path)
    assert (tmp_path / "report.html").exists()
    with pytest.raises(envs.InputError, match="ratings"):
        report["rating"]
