"""How quickly the table answers, with many people playing at once."""

import http.client
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from coven_rl.envs import InputError
from coven_rl.envs.core.options import checked_count

MOST_GAMES = 200
BEAT = 0.22  # seconds; the least that the page leaves between an agent's decisions
TAB = "bench"


class Player:
    """Asks what the page would, and clicks at random, `pause` seconds apart on average."""

    def __init__(self, address: str, seed: int, pause: float) -> None:
        self.connection = http.client.HTTPConnection(address)
        self.rng, self.pause = random.Random(seed), pause
        self.seconds: dict[str, list[float]] = defaultdict(list)

    def ask(self, kind: str, route: str, body: dict[str, Any] | None = None) -> Any:
        started = time.perf_counter()
        with closing(self.connection):
            sent = None if body is None else json.dumps(body)
            headers = {"Content-Type": "application/json"}
            self.connection.request("POST" if sent else "GET", f"/api/{route}", sent, headers)
            response = self.connection.getresponse()
            document = json.load(response)
        self.seconds[kind].append(time.perf_counter() - started)
        if response.status != HTTPStatus.OK:
            raise InputError(document["error"])
        return document

    def play(self, seats: Sequence[dict[str, str]]) -> None:
        self.linger()
        game = f"games/{self.ask('start', 'games', {'seats': seats})['id']}"
        view = self.ask("start", f"{game}/visit", {"tab": TAB})
        while view["awaited"] != "nobody":
            view = self.click(game, view) if view["awaited"] == "person" else self.wait(game, view)

    def linger(self) -> None:
        time.sleep(self.rng.uniform(0, 2 * self.pause))

    def click(self, game: str, view: Any) -> Any:
        action, version = self.rng.choice(view["actions"])["action"], view["version"]
        self.ask("hover", f"{game}/preview?version={version}&action={action}")
        self.linger()
        return self.ask(
            "click", f"{game}/choose", {"tab": TAB, "version": version, "action": action}
        )

    def wait(self, game: str, view: Any) -> Any:
        """The reply is all of the agent's decisions in a row, less the time to show them."""
        decisions = self.seconds["AI decision"]
        first = len(decisions)
        while view["awaited"] == "agent":
            view = self.ask(
                "AI decision", f"{game}/think", {"tab": TAB, "version": view["version"]}
            )
            time.sleep(max(BEAT - decisions[-1], 0))
        self.seconds["AI reply"].append(sum(decisions[first:]))
        return view


@contextmanager
def served(*options: str) -> Iterator[str]:
    """The address of a table in a process of its own, as a user starts it."""
    with tempfile.TemporaryDirectory() as saves:
        command = [sys.executable, "-m", "coven_rl.train", "play", "--no-browser", "--port", "0"]
        with subprocess.Popen(
            [*command, "--saves", saves, *options], stdout=subprocess.PIPE
        ) as table:
            assert table.stdout
            try:
                if not (greeting := table.stdout.readline().decode()):
                    raise InputError("the table did not start.")
                yield urlsplit(greeting.split()[-1]).netloc
            finally:
                table.terminate()


def bench_table(
    opponent: str, games: int, pause: float, seed: int, options: Sequence[str] = ()
) -> dict[str, dict[str, float]]:
    """Milliseconds for each kind of request, over whole games that are all played at once."""
    checked_count("games", games, MOST_GAMES)
    with served("--opponent", opponent, "--seed", str(seed), *options) as address:
        players = [Player(address, seed + index, pause) for index in range(games)]
        others = len(players[0].ask("start", "setup")["sides"]) - 1  # it has one for each seat
        seats = [{}, *[{"agent": opponent}] * others]
        with ThreadPoolExecutor(games) as threads:
            list(threads.map(lambda each: each.play(seats), players))
    kinds = ("click", "hover", "AI decision", "AI reply")
    return {kind: spread([s for each in players for s in each.seconds[kind]]) for kind in kinds}


def spread(seconds: Sequence[float]) -> dict[str, float]:
    median, high, longest = (1000 * np.percentile(seconds, [50, 99, 100])).tolist()
    return {"count": len(seconds), "median": median, "99%": high, "longest": longest}
