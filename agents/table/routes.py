"""What the page may ask of the server. These routes are the page's own, and not public."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, is_dataclass
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool

from coven_rl.agents.table import documents
from coven_rl.agents.table.bodies import (
    Choice,
    Click,
    Dice,
    ListText,
    MapRows,
    NewGame,
    TakeOver,
    Visit,
)
from coven_rl.agents.table.hall import Hall, Room
from coven_rl.agents.table.sitting import AGENT, PERSON, Sitting
from coven_rl.envs import Game, InputError, Position
from coven_rl.envs.core.errors import located
from coven_rl.envs.core.files import decoded
from coven_rl.envs.core.guide import Wishes
from coven_rl.envs.core.seeds import checked_seed

router = APIRouter(prefix="/api")
# Slow work has threads of its own, so that it never holds up a click, nor a review a move.
# A search spends most of its time in compiled code, which leaves Python free for a second one.
THINKERS, REVIEWERS = ThreadPoolExecutor(2, "thinker"), ThreadPoolExecutor(1, "reviewer")


async def hall_of(request: Request) -> Hall:
    hall: Hall = request.app.state.hall
    return hall


TheHall = Annotated[Hall, Depends(hall_of)]


def game_of(
    hall: TheHall, game: str | None = None, players: int | None = None, settings: str = ""
) -> Game:
    usual = hall.table.shelf.game(game, players)
    return usual.guide().game_with(dict(parse_qsl(settings))) if settings else usual


TheGame = Annotated[Game, Depends(game_of)]


def reply(document: Any) -> Response:
    """It may hold the parts of a scene, and a user's game may deal in NumPy's numbers."""
    text = json.dumps(document, default=lambda it: vars(it) if is_dataclass(it) else it.tolist())
    return Response(text, media_type="application/json")


def view(room: Room, tab: str | None) -> Response:
    with room.lock:
        own = {"id": room.id, "elsewhere": room.tab not in (None, tab), "unsaved": room.unsaved}
        return reply(documents.game(room.sitting) | own)


def still(room: Room) -> Sitting:
    """A copy to study at leisure, while the game goes on."""
    with room.lock:
        return room.sitting.frozen()


async def slowly(threads: ThreadPoolExecutor, work: Callable[[], Response]) -> Response:
    return await asyncio.wrap_future(threads.submit(work))


# Before a game


@router.get("/home")
def home(hall: TheHall) -> Response:
    return reply(documents.home(hall.table))


@router.get("/emblems")
def emblems() -> Response:
    return reply(documents.emblems())


@router.get("/setup")
def setup(hall: TheHall, game: TheGame) -> Response:
    return reply(documents.setup(hall.table, game))


@router.get("/suggestion")
def suggestion(hall: TheHall, game: TheGame, fresh: bool = False) -> Response:
    """What the command line asked for or, if `fresh`, whatever chance gives."""
    seed = checked_seed(None) if fresh else hall.table.next_seed
    return reply(asdict(game.guide().suggestion(seed, fresh)))


@router.post("/draft")
def draft(game: TheGame, body: ListText) -> Response:
    if body.seat not in range(game.players):
        raise InputError(f"there is no seat {body.seat}.")
    return reply(asdict(game.guide().draft(body.seat, body.text)))


@router.post("/terrain")
def terrain(game: TheGame, body: MapRows) -> Response:
    try:
        game.guide().checked_terrain(body.rows)
    except InputError as error:
        return reply({"problem": str(error)})
    return reply({"problem": None})


@router.post("/games")
def start(hall: TheHall, chosen: TheGame, body: NewGame) -> Response:
    """With real dice, it answers with the rolls that it needs until the game can begin."""
    table, faces = hall.table, body.rolled if body.real_dice else None
    game = chosen.guide().game_for(Wishes(body.lists, body.missions, body.terrain))
    if faces is not None:
        if body.typed is not None and (roll := table.opening_roll(game, faces)):
            faces = [*faces, *roll.read(body.typed)]
        if roll := table.opening_roll(game, faces):
            return reply({"roll": documents.roll(roll), "rolled": faces})
    return reply({"id": hall.add(table.start(game, body.seats, faces)).id})


@router.post("/uploads")
async def upload(hall: TheHall, request: Request) -> Response:
    data = await request.body()

    def take_in() -> Response:
        with located("this file cannot be opened"):
            return reply({"id": hall.add(hall.table.take_in(decoded(data, "it"))).id})

    return await run_in_threadpool(take_in)


# Playing one


@router.post("/games/{game_id}/visit")
def visit(hall: TheHall, game_id: str, body: Visit) -> Response:
    room = hall.room(game_id)
    with room.lock:
        if room.tab is None or body.insist:
            room.tab = body.tab
        return view(room, body.tab)


@router.post("/games/{game_id}/leave")
def leave(hall: TheHall, game_id: str, body: Visit) -> Response:
    if (room := hall.rooms.get(game_id)) and room.tab == body.tab:
        room.tab = None
    return reply({})


def change(
    hall: Hall, game_id: str, click: Click, how: Callable[[Sitting], None], claim: bool = True
) -> Response:
    """An agent's decision claims no game for the tab, which may have left while it thought."""
    room = hall.room(game_id)
    with room.lock:
        with hall.changing(room, click.tab, click.version) as sitting:
            how(sitting)
        room.tab = click.tab if claim else room.tab
        return view(room, click.tab)


@router.post("/games/{game_id}/choose")
def choose(hall: TheHall, game_id: str, body: Choice) -> Response:
    return change(hall, game_id, body, lambda sitting: sitting.choose(body.action))


@router.post("/games/{game_id}/dice")
def dice(hall: TheHall, game_id: str, body: Dice) -> Response:
    return change(hall, game_id, body, lambda sitting: sitting.enter_dice(body.typed))


@router.post("/games/{game_id}/undo")
def undo(hall: TheHall, game_id: str, body: Click) -> Response:
    return change(hall, game_id, body, Sitting.undo)


@router.post("/games/{game_id}/concede")
def concede(hall: TheHall, game_id: str, body: Click) -> Response:
    return change(hall, game_id, body, Sitting.concede)


@router.post("/games/{game_id}/think")
async def think(hall: TheHall, game_id: str, body: Click) -> Response:
    """An agent makes one decision. The page asks for each, so an agent never plays unwatched."""

    def decide() -> Response:
        room = hall.room(game_id)
        with room.lock:
            room.check(body.tab, body.version)
            room.sitting.expect(AGENT)
            position = Position(room.sitting.history.state)
        reason = room.sitting.think(position)
        return change(hall, game_id, body, lambda sitting: sitting.follow(reason), claim=False)

    return await slowly(THINKERS, decide)


@router.get("/games/{game_id}/preview")
def preview(hall: TheHall, game_id: str, version: int, action: int) -> Response:
    sitting = still(hall.room(game_id))
    if version != sitting.seating.version or sitting.awaited != PERSON:
        return reply(None)
    return reply(documents.preview(sitting, sitting.history.state, action))


@router.get("/games/{game_id}/file")
def download(hall: TheHall, game_id: str) -> Response:
    sitting = still(hall.room(game_id))
    headers = {"Content-Disposition": f'attachment; filename="{sitting.game.name}-{game_id}.json"'}
    return Response(sitting.to_json(), headers=headers, media_type="application/json")


@router.delete("/games/{game_id}")
def delete(hall: TheHall, game_id: str) -> Response:
    hall.delete(game_id)
    return reply({})


# Looking back


def assisted(hall: Hall, game_id: str) -> Sitting:
    room = hall.room(game_id)
    with room.lock:
        room.sitting.note_assistance()
        hall.save(room)
    return still(room)


@router.get("/games/{game_id}/frames/{number}")
def frame(hall: TheHall, game_id: str, number: int) -> Response:
    return reply(documents.frame(still(hall.room(game_id)), number))


@router.get("/games/{game_id}/frames/{number}/field")
def field(hall: TheHall, game_id: str, number: int, x: float, y: float) -> Response:
    return reply(documents.field_of_view(still(hall.room(game_id)), number, (x, y)))


@router.post("/games/{game_id}/frames/{number}/hint")
async def hint(hall: TheHall, game_id: str, number: int) -> Response:
    def advise() -> Response:
        sitting = assisted(hall, game_id)
        return reply(documents.reasons(sitting, number, *hall.table.hint(sitting, number)))

    return await slowly(THINKERS, advise)


@router.get("/games/{game_id}/frames/{number}/why")
async def why(hall: TheHall, game_id: str, number: int) -> Response:
    def explain() -> Response:
        sitting = still(hall.room(game_id))
        return reply(documents.reasons(sitting, number, *hall.table.why(sitting, number)))

    return await slowly(THINKERS, explain)


@router.get("/games/{game_id}/estimates")
def estimates(hall: TheHall, game_id: str) -> Response:
    return reply(documents.estimates(hall.table, still(hall.room(game_id))))


@router.get("/games/{game_id}/summary")
async def summary(hall: TheHall, game_id: str) -> Response:
    def study() -> Response:
        return reply(documents.summary(hall.table, still(hall.room(game_id))))

    return await slowly(REVIEWERS, study)


@router.get("/games/{game_id}/opponents")
def opponents(hall: TheHall, game_id: str) -> Response:
    return reply(documents.opponents(hall.table, hall.room(game_id).sitting.game))


@router.post("/games/{game_id}/take-over")
def take_over(hall: TheHall, game_id: str, body: TakeOver) -> Response:
    source = still(hall.room(game_id))
    sitting = hall.table.take_over(source, body.number, body.seats, body.real_dice)
    return reply({"id": hall.add(sitting).id})
