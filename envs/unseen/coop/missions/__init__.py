"""The campaign's chapters and the alternate missions, each in a file of its own."""

from coven_rl.envs.core.names import look_up
from coven_rl.envs.unseen.coop.mission import Mission
from coven_rl.envs.unseen.coop.missions.approaching_darkness import ApproachingDarkness
from coven_rl.envs.unseen.coop.missions.barred_gates import BarredGates
from coven_rl.envs.unseen.coop.missions.beast import ArroganceOfTheBeast
from coven_rl.envs.unseen.coop.missions.black_mist import BlackMist
from coven_rl.envs.unseen.coop.missions.campaign import CHAPTERS
from coven_rl.envs.unseen.coop.missions.trap import Trap
from coven_rl.envs.unseen.coop.missions.twisted_words import TwistedWords
from coven_rl.envs.unseen.coop.missions.whos_counting import WhosCounting

ALTERNATE_MISSIONS = (
    TwistedWords(),
    Trap(),
    BarredGates(),
    ApproachingDarkness(),
    BlackMist(),
    WhosCounting(),
    ArroganceOfTheBeast(),
)
MISSIONS: dict[str, Mission] = {each.title: each for each in (*CHAPTERS, *ALTERNATE_MISSIONS)}
SHORT_TITLES = {
    "Campaign": CHAPTERS[0].title,
    "Base game": CHAPTERS[0].title,
    "The Beast": CHAPTERS[-1].title,
    "Trap": Trap.title,
    "Barred Gates": BarredGates.title,
    "Barred Gates of Death": BarredGates.title,
    "Approaching Darkness": ApproachingDarkness.title,
    "Black Mist": BlackMist.title,
    "The Arrogance of the Beast": ArroganceOfTheBeast.title,
}


def mission_named(name: object) -> Mission:
    known = MISSIONS | {short: MISSIONS[title] for short, title in SHORT_TITLES.items()}
    return look_up("scenario", name, known)
