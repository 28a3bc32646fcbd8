"""The arena at a table: its settings, its cards, and advice."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from coven_rl.envs.core.game import State
from coven_rl.envs.core.guide import CLEAR, Card, Preview, Setting, Sightline, Term
from coven_rl.envs.core.scene import Badge
from coven_rl.envs.unseen.arena import glossary, previews
from coven_rl.envs.unseen.arena.angels import ZONE_ASKS
from coven_rl.envs.unseen.arena.combat import STRIKE_BACK
from coven_rl.envs.unseen.arena.gifts import GIFTS
from coven_rl.envs.unseen.arena.modes import MODES
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.arena.refinement import LEVEL
from coven_rl.envs.unseen.arena.scene import conditions_of, token_of
from coven_rl.envs.unseen.arena.sheet import MOST_IN_A_TEAM, Display
from coven_rl.envs.unseen.arena.targeting import FREELY, STRUCTURE, WEAPON
from coven_rl.envs.unseen.arena.turns import END_TURN, TURN
from coven_rl.envs.unseen.armory import ITEM, SLOT
from coven_rl.envs.unseen.dice import LEVELS
from coven_rl.envs.unseen.guide import (
    BY_CHANCE,
    RANDOM,
    UnseenGuide,
    armory_of,
    number_setting,
    slots_text,
)
from coven_rl.envs.unseen.referee import Model, Question
from coven_rl.envs.unseen.scene import label_of, levels_of, tokens_left

if TYPE_CHECKING:
    from coven_rl.envs.unseen.arena.game import ArenaState, UnseenArena

LEAST_TEAMS = 2


class ArenaGuide(UnseenGuide):
    game: "UnseenArena"
    end_turn = END_TURN

    def challenge(self) -> str:
        return self.game.mode or ""

    def own_settings(self) -> dict[str, Setting]:
        game = self.game
        modes = (Term(title, glossary.goal_text(title, game.sheet)) for title in MODES)
        counts = range(LEAST_TEAMS, len(game.board.starts) + 1)
        for_more = " and ".join(t for t, mode in MODES.items() if mode.most_teams > LEAST_TEAMS)
        return {
            "mode": Setting("Mode", game.mode or RANDOM, (BY_CHANCE, *modes)),
            "teams": number_setting(
                "Teams", game.team_count, counts, f"Three play {for_more} only."
            ),
            "team_size": number_setting("Team size", game.team_size, range(1, MOST_IN_A_TEAM + 1)),
        }

    def options_for(self, values: Mapping[str, str]) -> dict[str, Any]:
        """A mode that is for two teams gets two."""
        mode, teams = values["mode"], int(values["teams"])
        teams = min(teams, MODES[mode].most_teams) if mode in MODES else teams
        return {"mode": mode, "teams": teams, "team_size": int(values["team_size"])}

    def wielders_on_offer(self) -> list[Term]:
        return [Term(each.name, display_text(each)) for each in self.game.sheet.wielders]

    def angel_text(self, angel: str) -> str:
        return glossary.angel_text(angel, self.game.sheet)

    def lantern_effect(self) -> str:
        return "freezes the opponents in a zone"

    def objectives(self, state: State) -> list[Term]:
        arena = cast("ArenaState", state).world
        goal = Term(arena.mode_title, glossary.goal_text(arena.mode_title, self.game.sheet))
        last_stand = Term("Elimination", glossary.ELIMINATION)
        return [last_stand if arena.elimination else goal, Term("Combat", glossary.COMBAT)]

    def advice(self, state: State) -> str:
        arena, question = pending(state)
        wielder, advice = arena.wielders[question.seat], glossary.ADVICE.get(question.ask, "")
        if question.ask in (ITEM, SLOT, WEAPON):
            return f"{slots_text(wielder)} {advice}".strip()
        if question.ask != TURN:
            return advice
        bound = " You are bound by an opponent here." * is_bound(arena, wielder)
        return f"Left: {tokens_left(wielder)}. Moving or attacking takes an action.{bound}"

    def cards(self, state: State) -> list[Card]:
        arena = cast("ArenaState", state).world
        return [self.card_of(arena, wielder) for wielder in arena.wielders]

    def card_of(self, arena: Arena, wielder: Wielder) -> Card:
        bound = [Badge("bound", "bound")] * is_bound(arena, wielder)
        conditions = (*conditions_of(arena, wielder), *bound)
        kinds = [each.kind for each in conditions if each.kind in glossary.CONDITIONS]
        states = (Term(kind.capitalize(), glossary.CONDITIONS[kind]) for kind in kinds)
        return Card(
            *(wielder.seat, wielder.team, wielder.name, label_of(wielder), 0, 0),
            profile=tokens_left(wielder) if wielder.actions + wielder.prayers else "",
            equipment=self.gear(arena, wielder),
            absence="Out" if arena.round else "To place",
            seat=wielder.seat,
            conditions=conditions,
            awards=levels_of(wielder),
            powers=(*armory_of(wielder), *states, *gifts_of(arena, wielder)),
        )

    def preview(self, state: State, action: int) -> Preview:
        own, choice = cast("ArenaState", state), self.game.choices[action]
        arena, question = pending(state)
        who = arena.wielders[question.seat]
        if isinstance(choice, int):
            return Preview() if question.ask in ZONE_ASKS else spot_preview(own, choice)
        if isinstance(choice, Model):
            other = arena.wielders[choice.row]
            return Preview() if other.team == who.team else attack_preview(own, other)
        if choice == STRUCTURE:
            return attack_preview(own, None)
        if question.ask == WEAPON:
            return attack_preview(own, question.about["target"], hand=choice)
        if question.ask == LEVEL:
            return Preview(tuple(previews.level_lines(arena, who.team, choice)))
        return Preview((*self.card_text(arena, choice), *previews.deed_lines(arena, who, choice)))

    def tallies(self) -> Mapping[str, str]:
        return {"dispersals": "Opponents dispersed"}


def pending(state: State) -> tuple[Arena, Question]:
    own = cast("ArenaState", state)
    assert own.question
    return own.world, own.question


def is_bound(arena: Arena, wielder: Wielder) -> bool:
    return wielder.in_play and arena.is_bound(wielder)


def display_text(display: Display) -> str:
    return f"Starts with a {display.weapon}. Gifts: {'; '.join(display.gifts)}."


def gifts_of(arena: Arena, wielder: Wielder) -> Iterator[Term]:
    """Those that it has in full, and then the names of the rest."""
    names = dict(zip(LEVELS, arena.rules.displays[wielder.display].gifts, strict=True))
    for level in wielder.levels:
        yield Term(f"{names[level]} ({level})", previews.gift_text(GIFTS[names[level]]))
    if hidden := [
        f"{name} ({level})" for level, name in names.items() if level not in wielder.levels
    ]:
        yield Term("Gifts to come", f"{'; '.join(hidden)}.")


def spot_preview(state: "ArenaState", spot: int) -> Preview:
    arena, question = pending(state)
    seat = question.about["moved"].seat if "moved" in question.about else question.seat
    after = previews.moved_to(arena, seat, spot)
    mover, point = after.wielders[seat], state.point_of(spot)
    reached = [
        each
        for each in after.opponents(mover)
        if previews.best_chance(after, mover, each) or previews.best_chance(after, each, mover)
    ]
    ghost = replace(token_of(state, mover), conditions=())
    return Preview(
        tuple(previews.spot_lines(after, mover)),
        sightlines=tuple(Sightline(point, state.point_of(each.spot), CLEAR) for each in reached),
        formation=(ghost,),
    )


def attack_preview(state: "ArenaState", target: Wielder | None, hand: str = "") -> Preview:
    arena, question = pending(state)
    who, about = arena.wielders[question.seat], question.about
    attacks = previews.attacks_on(arena, who, target, about.get("aim", FREELY))
    attacks = [each for each in attacks if hand in ("", *(w.hand for w in each.weapons))]
    odds = tuple(dict.fromkeys(previews.attack_chances(arena, attack) for attack in attacks))
    lines = tuple(previews.uncounted(arena, who, target, about.get("gift", "")))
    if target is None:
        return Preview(lines, odds)
    if question.ask != STRIKE_BACK:
        lines = (previews.strike_back_line(arena, who, target), *lines)
    sight = Sightline(state.point_of(who.spot), state.point_of(target.spot), CLEAR)
    return Preview(lines, odds, (sight,))
