"""The four modes."""

from coven_rl.envs.unseen.arena.hooks import Mode
from coven_rl.envs.unseen.arena.modes.armor import TestedArmor, TuningTheForge
from coven_rl.envs.unseen.arena.modes.light_chasers import LightChasers
from coven_rl.envs.unseen.arena.modes.storm_of_pages import StormOfPages

MODES: dict[str, Mode] = {
    mode.title: mode for mode in (StormOfPages(), TestedArmor(), TuningTheForge(), LightChasers())
}
