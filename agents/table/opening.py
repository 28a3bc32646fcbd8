"""Opening the table in a browser."""

import contextlib
import gc
import sys
import threading
import warnings
import webbrowser
from collections.abc import Iterator, Mapping
from typing import Any

from coven_rl.agents.loading import AgentSource
from coven_rl.agents.threads import one_torch_thread
from coven_rl.envs import Game, load_game
from coven_rl.envs.core.extras import require
from coven_rl.envs.core.files import Source

HOST, PORT = "127.0.0.1", 8028
SWITCH_SECONDS = 0.0005
SWEEP_THRESHOLDS = 2000, 3, 1000  # young objects in small lots, and the games' histories seldom


def play(
    opponents: Mapping[str, AgentSource] | None = None,
    game: str | Game = "coven",
    *,
    file: Source | None = None,
    host: str = HOST,
    port: int = PORT,
    browser: bool = True,
    saves: Source | None = None,
    seed: int | None = None,
    **options: Any,
) -> None:
    """Serve the table until Ctrl-C. `opponents` are offered by name, beside the shipped ones.

    `file` is a saved game or a replay to open first. More keywords are the game's options.
    """
    require("table", "the browser table", "fastapi", "uvicorn")
    from coven_rl.agents.table import server
    from coven_rl.agents.table.guard import is_loopback
    from coven_rl.agents.table.table import Table

    with server.listen(host, port) as listener, contextlib.suppress(KeyboardInterrupt):
        table = Table(load_game(game, **options), opponents or {}, saves, seed)
        app, url = server.make_app(table, host), server.url_of(host, listener)
        if file is not None:
            url += f"#/game/{app.state.hall.open_file(file).id}"
        table.opponents.warm_up()
        if not is_loopback(host):
            warnings.warn(f"anyone who can reach {host} can play and delete games.", stacklevel=1)
        print(f"The table is at {url}\nGames are saved as you play. Ctrl-C stops it.", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        with one_torch_thread(), short_collections(), short_turns():
            server.make_server(app).run([listener])


@contextlib.contextmanager
def short_collections() -> Iterator[None]:
    """Every game stops for a sweep, so leave out what torch and Numba loaded, and sweep often."""
    usual = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(*SWEEP_THRESHOLDS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
        gc.unfreeze()


@contextlib.contextmanager
def short_turns() -> Iterator[None]:
    """A click lets go of the GIL a dozen times, and would wait 5 ms for a thinker after each."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)
