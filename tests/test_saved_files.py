"""Each kind of file that people write or pass on means the same, however it was saved."""

import re
import shutil
import unicodedata

import pytest
from samples import FORMATS, content_of

from coven_rl import envs
from coven_rl.envs.core.files import read_toml
from coven_rl.train.league.cast import cast_for
from coven_rl.train.run_folder import RunFolder
from coven_rl.train.settings import Settings
from coven_rl.train.settings_sources import read_settings
from coven_rl.train.studies.folder import StudyFolder
from coven_rl.train.studies.plan import Plan

KEY = re.compile(r"^[a-z_]+(?= =)", re.MULTILINE)
FOLDER = unicodedata.normalize("NFD", "Zoë's\u00a0armées (2)")  # as a Mac names it
ENCODINGS = {
    "utf-8-sig": lambda text: text.encode("utf-8-sig"),
    "utf-16 and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}
HABITS = ENCODINGS | {
    "capitals": lambda text: KEY.sub(lambda key: key[0].upper().replace("_", "-"), text).encode(),
    "spacing": lambda text: re.sub(r"(?m)^", " \t", text.replace(" = ", "=")).encode(),
    "loose accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "a word processor": lambda text: (
        re.sub(r'"([^"\n]+)"', "\u201c\\1\u201d", text).replace(" =", "\u00a0=").encode()
    ),
}


def resaved(name, folder, habit):
    folder.mkdir()
    (folder / name.name).write_bytes(habit(name.read_text("utf-8")))
    return folder / name.name


def dealt(game, folder):
    state = envs.load_game(game, **content_of(game, folder)).new_state(0)
    return state.recipe(), state.observe(0).tolist()


@pytest.mark.parametrize("game", ["coven", "crucible", "unseen_arena", "unseen_coop"])
@pytest.mark.parametrize("habit", HABITS)
def test_lists_maps_rules_and_designations(tmp_path, game, habit):
    folder = shutil.copytree(FORMATS / game, tmp_path / FOLDER)
    for file in folder.glob("*.toml"):
        file.write_bytes(HABITS[habit](file.read_text("utf-8")))
    assert dealt(game, folder) == dealt(game, FORMATS / game)


@pytest.mark.parametrize("habit", HABITS)
def test_run_settings(tmp_path, habit):
    clean = FORMATS / "settings.toml"
    files = clean, resaved(clean, tmp_path / FOLDER, HABITS[habit])
    read = [Settings.read(read_settings(file, "coven")) for file in files]
    games = [cast_for(each, {}, is_new=True)[0].game for each in read]
    assert games[0].rules_digest == games[1].rules_digest
    assert read[0].model_dump(exclude={"rules"}) == read[1].model_dump(exclude={"rules"})


@pytest.mark.parametrize("habit", ENCODINGS)
def test_replays(tmp_path, habit):
    clean = FORMATS / "coven" / "replay.json"
    file = resaved(clean, tmp_path / FOLDER, ENCODINGS[habit])
    assert envs.Replay.load(file).file == envs.Replay.load(clean).file


def test_a_path_is_remembered_letter_for_letter(tmp_path):
    path = str(shutil.copytree(FORMATS / "coven", tmp_path / FOLDER) / "map.toml")
    run, study = RunFolder(tmp_path / "run"), StudyFolder(tmp_path / "study")
    run.write_settings(Settings(map=path))
    study.adopt(Plan(study="tournament", env="coven-v0", options={"map": path}), resume=False)
    assert run.read_settings().map == study.read_plan().options["map"] == path
    assert read_settings(run.settings_file, "coven")["map"] == path


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("[units.Páge]", "accents goes in quotes"),
        ("[equipment.Brutal Weapon]", "spaces or accents goes in quotes"),
        ('map = "C:\\Users\\zoe\\map.toml"', "backslashes goes in single quotes"),
        ("```toml\nturns = 3\n```", "line 1.*Each line is key = value"),
    ],
)
def test_a_usual_slip_in_toml_comes_with_its_remedy(tmp_path, text, advice):
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    with pytest.raises(envs.InputError, match=advice):
        read_toml(tmp_path / "mine.toml")


@pytest.mark.parametrize("name", ["~$rules.toml", "a\0.toml", "x" * 5000 + ".toml"], ids=len)
def test_a_name_that_no_file_has_is_refused_briefly(name):
    with pytest.raises(envs.InputError, match="cannot read") as refusal:
        envs.load_game("coven", rules=name)
    assert len(str(refusal.value)) < 1000
