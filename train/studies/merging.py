"""Gathering shards, and writing a study's report from its journals alone."""

import importlib
from collections.abc import Sequence

from coven_rl import envs
from coven_rl.envs.core.files import Source
from coven_rl.envs.core.names import find, look_up
from coven_rl.envs.registry import split_id
from coven_rl.train.reports import Report
from coven_rl.train.studies.entrants import Entrant
from coven_rl.train.studies.folder import StudyFolder, inside
from coven_rl.train.studies.jobs import FILES
from coven_rl.train.studies.matchups import game_for
from coven_rl.train.studies.study import Study, Waiting

METHODS = {
    "tournament": "tournaments",
    "suite": "suites",
    "balance": "balance",
    "experiment": "experiments",
}


def merge(*folders: Source, out: Source | None = None, game: envs.Game | None = None) -> Report:
    """Into `out`, or else the first folder. No agent is loaded, and no game is played.

    `game` is needed only if the study was given a Game object.
    """
    if not folders:
        raise envs.InputError("name the folder of a study, or those of its shards.")
    target = StudyFolder(out or folders[0])
    gather([StudyFolder(folder) for folder in folders], target)
    plan = target.read_plan()
    module = importlib.import_module(f"{__package__}.{look_up('study', plan.study, METHODS)}")
    if not (game or find(split_id(plan.env)[0], envs.names())):
        raise envs.InputError(f"register {plan.env} in Python, and call train.merge from there.")
    played = game_for(game, {}) if game else game_for(plan.env, plan.options)
    if played.rules_digest != plan.identity.get("rule data"):
        raise envs.InputError("the game's rules have changed since this study was played.")
    try:
        report: Report = module.conduct(
            Study(plan, played, list(map(Entrant, plan.agents)), target)
        )
    except Waiting as waiting:
        raise envs.InputError(
            f"the study still lacks {waiting}. Run its shards again, or finish it with the same "
            f"command, --out {out or folders[0]} and --resume in place of --shard."
        ) from None
    report.save(target.path)
    return report


def gather(shards: Sequence[StudyFolder], target: StudyFolder) -> None:
    plans = [shard.read_plan() for shard in shards]
    for shard, plan in zip(shards, plans, strict=True):
        if difference := plan.difference_from(plans[0]):
            raise envs.InputError(f"{shard.path} is another study: it differs in {difference}.")
    target.adopt(max(plans, key=lambda plan: plan.games), resume=True)
    known = set(target.read_records())
    with target.journal("merged") as journal:
        for shard in shards:
            for key, record in shard.read_records().items():
                if key not in known:
                    files = {name: content_of(shard, name) for name in record.get(FILES, ())}
                    journal.add(key, record | {FILES: files} if files else record)
                    known.add(key)


def content_of(shard: StudyFolder, name: str) -> bytes:
    try:
        return inside(shard.path, name).read_bytes()
    except OSError as error:
        raise envs.InputError(f"cannot read {name} in {shard.path}: {error.strerror}.") from None
