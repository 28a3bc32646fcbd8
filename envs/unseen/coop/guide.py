"""The co-operative game at a table: its settings, its cards, and advice."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, cast

from coven_rl.envs.core.game import State
from coven_rl.envs.core.guide import Card, Preview, Setting, Term
from coven_rl.envs.core.scene import FOE, Badge
from coven_rl.envs.unseen.armory import ITEM, SLOT
from coven_rl.envs.unseen.coop import choices, glossary, previews
from coven_rl.envs.unseen.coop.missions import MISSIONS
from coven_rl.envs.unseen.coop.pieces import MOST_WIELDERS, OFF_THE_BOARD, CoopWielder
from coven_rl.envs.unseen.coop.scene import Enemy, afflictions_of, carried_by, enemies
from coven_rl.envs.unseen.coop.sheet import FEWEST_IN_A_TEAM
from coven_rl.envs.unseen.coop.targets import Target
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import LEVELS
from coven_rl.envs.unseen.guide import UnseenGuide, armory_of, number_setting, slots_text
from coven_rl.envs.unseen.referee import Choice, Question
from coven_rl.envs.unseen.scene import label_of, levels_of

if TYPE_CHECKING:
    from coven_rl.envs.unseen.coop.game import UnseenCoop
    from coven_rl.envs.unseen.coop.state import CoopState


class CoopGuide(UnseenGuide):
    game: "UnseenCoop"
    end_turn = choices.END_TURN

    def challenge(self) -> str:
        return f"{self.game.scenario} on {self.game.difficulty}"

    def own_settings(self) -> dict[str, Setting]:
        game, sheet = self.game, self.game.sheet
        scenarios = (
            Term(title, glossary.goal_text(each, sheet)) for title, each in MISSIONS.items()
        )
        difficulties = (
            Term(name, " ".join(glossary.difficulty_facts(each)))
            for name, each in sheet.difficulties.items()
        )
        sizes = range(FEWEST_IN_A_TEAM, largest_team(game.scenario) + 1)
        return {
            "scenario": Setting("Scenario", game.scenario, tuple(scenarios)),
            "difficulty": Setting("Difficulty", game.difficulty, tuple(difficulties)),
            "team_size": number_setting("Team size", game.team_size, sizes),
        }

    def options_for(self, values: Mapping[str, str]) -> dict[str, Any]:
        """A scenario of two teams gets teams that it has room for."""
        size = min(int(values["team_size"]), largest_team(values["scenario"]))
        return {**values, "team_size": size}

    def wielders_on_offer(self) -> list[Term]:
        return [Term(name, self.favour_text(kind)) for name, kind in self.game.favours.items()]

    def favour_text(self, kind: str) -> str:
        return (
            f"Has a weapon of each type, and +{self.game.sheet.favoured_light} Light with {kind}."
        )

    def angel_text(self, angel: str) -> str:
        return glossary.angel_text(angel, self.game.sheet)

    def lantern_effect(self) -> str:
        return "for this round, nothing strikes or appears in a zone"

    def objectives(self, state: State) -> list[Term]:
        world = cast("CoopState", state).world
        goal = glossary.goal_text(world.mission, world.sheet)
        return [Term(world.title, goal), Term("Burdens", glossary.defeat_text(world))]

    def advice(self, state: State) -> str:
        world, question = pending(state)
        wielder, advice = world.wielders[question.seat], glossary.ADVICE.get(question.ask, "")
        if question.ask in (ITEM, SLOT):
            return f"{slots_text(wielder)} {advice}".strip()
        if question.ask == choices.TURN and question.about["reach"].is_bound:
            return "You are bound: you can neither walk out of this zone nor attack another."
        return advice

    def cards(self, state: State) -> list[Card]:
        world = cast("CoopState", state).world
        wielders = [self.card_of(world, wielder) for wielder in world.wielders]
        return wielders + [enemy_card(world, enemy) for enemy in enemies(world)]

    def card_of(self, world: CoopWorld, wielder: CoopWielder) -> Card:
        is_bound = wielder.zone != OFF_THE_BOARD and world.mission.binds(world, wielder)
        bound = (Badge("bound", "bound"),) * is_bound
        return Card(
            *(wielder.seat, wielder.team, wielder.name, label_of(wielder)),
            hp=world.difficulty.overwhelmed_at,
            injuries=wielder.burdens,
            leader=world.leader == wielder.seat,
            abilities=self.favour_text(wielder.favours),
            equipment=self.gear(world, wielder),
            absence="Removed" if world.round else "To place",
            seat=wielder.seat,
            conditions=(*afflictions_of(wielder), *bound, *carried_by(wielder)),
            awards=levels_of(wielder),
            powers=(*armory_of(wielder), *powers_of(world, wielder)),
        )

    def preview(self, state: State, action: int) -> Preview:
        world, question = pending(state)
        who, choice = world.wielders[question.seat], self.game.choices[action]
        if targets := targets_of(question, choice):
            weapon = str(choice) if question.ask == choices.WEAPON else ""
            return previews.attack_preview(world, who, targets, weapon)
        if isinstance(choice, int):
            goes = question.ask in (choices.TURN, choices.LANDING)
            return Preview(tuple(previews.zone_lines(world, who, choice)) if goes else ())
        return Preview((*self.card_text(world, choice), *option_lines(world, question, choice)))

    def tallies(self) -> Mapping[str, str]:
        return {
            "darkness_slain": "Darkness slain",
            "breaches_closed": "Breaches closed",
            "monarch_hits": "Hits on Monarchs",
        }


def pending(state: State) -> tuple[CoopWorld, Question]:
    own = cast("CoopState", state)
    assert own.question
    return own.world, own.question


def largest_team(scenario: str) -> int:
    return MOST_WIELDERS // MISSIONS[scenario].teams


def targets_of(question: Question, choice: Choice) -> list[Target]:
    """That a choice attacks, or may go on to."""
    if question.ask == choices.TURN:
        return list(question.about["reach"].targets.get(choice, ()))
    if question.ask == choices.TARGET:
        return [question.about["targets"][choice]]
    return [question.about["target"]] if question.ask == choices.WEAPON else []


def option_lines(world: CoopWorld, question: Question, choice: Choice) -> Iterator[str]:
    if choice in glossary.OPTIONS:
        yield glossary.OPTIONS[str(choice)].format(sheet=world.sheet)
    if choice in choices.PRAYERS:
        yield previews.prayer_line(world, world.wielders[question.seat], str(choice))
    if question.ask == choices.REWARD and choice in LEVELS:
        yield glossary.level_text(str(choice), world.sheet)


def powers_of(world: CoopWorld, wielder: CoopWielder) -> Iterator[Term]:
    for each in wielder.afflictions:
        yield Term(each.capitalize(), glossary.AFFLICTIONS[each].format(sheet=world.sheet))
    for level in wielder.levels:
        yield Term(f"{level.capitalize()} level", glossary.level_text(level, world.sheet))


def enemy_card(world: CoopWorld, enemy: Enemy) -> Card:
    facts, rules = [world.board.names[enemy.zone]], [glossary.piece_text(enemy.emblem, world)]
    if enemy.emblem == "darkness":
        top = world.stack(enemy.zone)[-1]
        facts.append(f"{top} on top")
        rules.append(f"{top} is worth {world.rulebook.darkness[top].lp} LP.")
    if enemy.emblem in ("darkness", "monarch") and enemy.tint in glossary.HARMS:
        rules.append(glossary.HARMS[enemy.tint])
    return Card(
        *(enemy.id, FOE, enemy.name, enemy.label, 0, 0),
        profile=", ".join(facts),
        abilities=" ".join(rules),
        conditions=enemy.conditions,
    )
