"""The campaign: six chapters, each the hunt for one Monarch, and then the Beast.

The checkpoints are the book's. The chapter cards are not in it, so the objectives are ours.
"""

import functools
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from coven_rl.envs.unseen.coop import monarchs, pieces, strongholds
from coven_rl.envs.unseen.coop.choices import FREE_CAPTIVE
from coven_rl.envs.unseen.coop.darkness import activate_breach, close_breach
from coven_rl.envs.unseen.coop.mission import Mission, Task
from coven_rl.envs.unseen.coop.missions.beast import BeastBattle
from coven_rl.envs.unseen.coop.pieces import (
    ACTIVE,
    CAPTIVE,
    MONARCH_CARD,
    PLUS_ONE,
    CoopWielder,
    Stronghold,
    Token,
)
from coven_rl.envs.unseen.coop.rewards import refine_everyone
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import COLOURS
from coven_rl.envs.unseen.world import without

THRESHOLD_ROOM, EXIT_ROOM = 0, -1
OBJECTIVES = 4  # of a chapter: its breach, its stronghold, its Monarch and its captive


def can_free_captive(world: CoopWorld, wielder: CoopWielder) -> bool:
    captive = world.token_in(wielder.zone, CAPTIVE)
    return bool(captive and captive.colour in world.defeated)


def free_captive(world: CoopWorld, wielder: CoopWielder) -> None:
    """This ends the chapter, and the next begins at once."""
    world.tokens = tuple(token for token in world.tokens if token.kind != CAPTIVE)
    chapter = CHAPTERS[number_of(world.title)]
    world.title, world.mission, world.began = chapter.title, chapter, world.round
    world.tell("chapter", f"{wielder} frees the captive. {chapter.title} begins.", wielder.seat)
    chapter.open(world)


@functools.cache
def number_of(title: str) -> int:
    return int(title.removeprefix("Chapter "))


def campaign_progress(world: CoopWorld, share: float) -> float:
    """Since the checkpoint, given the share of this chapter that is done."""
    first = number_of(world.scenario)
    start = first + (1 < first < len(CHAPTERS)) / OBJECTIVES  # a checkpoint removes the breach
    return (number_of(world.title) + share - start) / (len(CHAPTERS) + 1 - start)


def run_darkness_phases(world: CoopWorld, count: int) -> None:
    """Before the wielders come, so that nothing strikes."""
    for _ in range(count):
        world.mission.darkness_phase(world)


@dataclass
class Chapter(Mission):
    title: str
    colour: str
    _: KW_ONLY
    discernment_cards: int
    darkness_phases: int  # that its checkpoint runs
    lair: int = THRESHOLD_ROOM
    breach_side: int = ACTIVE
    status: int = 1
    gives_a_guard: bool = False

    gives_an_angel = True
    tasks: ClassVar = {FREE_CAPTIVE: Task(can_free_captive, free_captive)}

    def titles(self) -> Sequence[str]:
        return [chapter.title for chapter in CHAPTERS[number_of(self.title) - 1 :]]

    def open(self, world: CoopWorld) -> None:
        building = world.board.buildings[self.colour]
        strongholds.bar_threshold(world, self.colour)
        world.tokens += (
            Token(CAPTIVE, building.exit, self.colour),
            Token(MONARCH_CARD, building.rooms[self.lair], self.colour),
        )
        world.status = self.status
        activate_breach(world, self.colour, self.breach_side)

    def set_up(self, world: CoopWorld) -> None:
        self.open(world)
        self.activate_breaches(world)
        run_darkness_phases(world, self.darkness_phases)
        self.bring_on_wielders(world)

    def bring_on_wielders(self, world: CoopWorld) -> None:
        self.start_in(world, world.board.buildings[self.colour].dark_zone)
        close_breach(world, self.colour)
        refine_everyone(world, COLOURS[: number_of(self.title)])

    def is_refined(self, world: CoopWorld) -> bool:
        """Whether the first objective, which gives everyone the chapter's level, is done."""
        return self.colour in world.wielders[0].levels

    def on_breach_closed(self, world: CoopWorld, by: CoopWielder, colour: str) -> None:
        if colour == self.colour:
            refine_everyone(world, [colour])

    def may_attack_stronghold(self, world: CoopWorld, stronghold: Stronghold) -> bool:
        return self.is_refined(world)

    def may_reveal_monarch(self, world: CoopWorld) -> bool:
        """Objectives go in order, even for whoever was in the building when it was barred."""
        return not world.strongholds

    def next_objective(self, world: CoopWorld) -> tuple[str, int]:
        """In words, and its zone."""
        building = world.board.buildings[self.colour]
        if not self.is_refined(world):
            return "Close the {colour} breach.", building.dark_zone
        if world.strongholds:
            return "Destroy the {colour} stronghold.", building.street
        if world.monarchs:
            return "Defeat the {monarch}.", world.monarchs[0].zone
        if self.colour not in world.defeated:
            return "Reveal the {monarch}.", building.rooms[self.lair]
        return "Free the captive.", building.exit

    def objective(self, world: CoopWorld) -> str:
        words, _ = self.next_objective(world)
        return words.format(colour=self.colour, monarch=pieces.MONARCHS[self.colour])

    def goals(self, world: CoopWorld, wielder: CoopWielder) -> Sequence[int]:
        return self.next_objective(world)[1:]

    def progress(self, world: CoopWorld) -> float:
        beaten = (
            monarchs.share_beaten(world.monarchs[0])
            if world.monarchs
            else self.colour in world.defeated
        )
        done = self.is_refined(world) + strongholds.share_broken(world, self.colour) + beaten
        return campaign_progress(world, done / OBJECTIVES)


class FirstChapter(Chapter):
    gives_an_angel = False

    def bring_on_wielders(self, world: CoopWorld) -> None:
        self.start_in(world, world.board.start)


class SecondChapter(Chapter):
    def bring_on_wielders(self, world: CoopWorld) -> None:
        """The Queen's model is already on her card."""
        monarchs.reveal(world, next(each for each in world.tokens if each.kind == MONARCH_CARD))
        super().bring_on_wielders(world)


class ThirdChapter(Chapter):
    def bring_on_wielders(self, world: CoopWorld) -> None:
        super().bring_on_wielders(world)
        for colour in (pieces.HATRED, pieces.SUFFERING, pieces.GUILT):
            self.place_fear(world, world.board.buildings[colour].dark_zone)

    def place_fear(self, world: CoopWorld, zone: int) -> None:
        deck, known = world.darkness, world.rulebook.darkness
        if fears := [card for card in deck.cards if known[card].colour == pieces.FEAR]:
            card = world.by_chance(fears)
            deck.cards = without(deck.cards, card)
            world.restack(zone, (*world.stack(zone), card))


class LastChapter(BeastBattle):
    title = "Chapter 7"
    darkness_phases = 5

    def set_up(self, world: CoopWorld) -> None:
        self.open(world)
        run_darkness_phases(world, self.darkness_phases)
        self.start_in(world, world.board.buildings[pieces.SUFFERING].street)

    def progress(self, world: CoopWorld) -> float:
        return campaign_progress(world, super().progress(world))


CHAPTERS: tuple[Chapter | LastChapter, ...] = (
    FirstChapter("Chapter 1", pieces.DOUBT, discernment_cards=1, darkness_phases=0),
    SecondChapter("Chapter 2", pieces.GUILT, discernment_cards=2, darkness_phases=2),
    ThirdChapter("Chapter 3", pieces.FEAR, discernment_cards=3, darkness_phases=3),
    Chapter("Chapter 4", pieces.SICKNESS, discernment_cards=4, darkness_phases=4, lair=EXIT_ROOM),
    Chapter(
        "Chapter 5",
        pieces.SUFFERING,
        discernment_cards=7,
        darkness_phases=5,
        lair=EXIT_ROOM,
        breach_side=PLUS_ONE,
        status=2,
    ),
    Chapter(
        "Chapter 6",
        pieces.HATRED,
        discernment_cards=7,
        darkness_phases=5,
        lair=EXIT_ROOM,
        breach_side=PLUS_ONE,
        status=2,
        gives_a_guard=True,
    ),
    LastChapter(),
)
