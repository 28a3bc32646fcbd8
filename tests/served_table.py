"""A real table on a free loopback port, and a way to ask it things as the page does."""

import contextlib
import http.client
import json
import random
import threading
from typing import NamedTuple

from coven_rl import envs
from coven_rl.agents.table import server
from coven_rl.agents.table.table import Table

HOST = "127.0.0.1"
PERSON = {}


class Answer(NamedTuple):
    status: int
    body: bytes
    headers: dict

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def error(self):
        assert self.status >= 400
        return self.json["error"]


class Served:
    def __init__(self, app, port):
        self.hall, self.port = app.state.hall, port
        self.url = f"http://{HOST}:{port}/"

    def send(self, method, path, body=None, **headers):
        data = json.dumps(body) if isinstance(body, dict) else body
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        with contextlib.closing(http.client.HTTPConnection(HOST, self.port)) as connection:
            connection.request(method, path, data, {"Content-Type": "application/json"} | named)
            response = connection.getresponse()
            return Answer(response.status, response.read(), dict(response.getheaders()))

    def get(self, route):
        return self.send("GET", f"/api/{route}")

    def post(self, route, body):
        return self.send("POST", f"/api/{route}", body)

    def opened(self, answer, tab="first"):
        assert answer.status == 200, answer.body
        return Tab(self, answer.json["id"], tab)

    def start(self, *agents, **wishes):
        seats = [{"agent": agent} for agent in agents or (None, "greedy")]
        return self.opened(self.post("games", {"seats": seats} | wishes))

    def upload(self, data):
        return self.opened(self.post("uploads", data))


class Tab:
    """One game, as one tab has it."""

    def __init__(self, served, game_id, name):
        self.served, self.id, self.name = served, game_id, name
        self.rng = random.Random(0)
        self.visit()

    def get(self, route):
        return self.served.get(f"games/{self.id}/{route}")

    def post(self, route, **body):
        return self.served.post(f"games/{self.id}/{route}", body)

    def visit(self, insist=False):
        self.view = self.post("visit", tab=self.name, insist=insist).json
        return self.view

    def attempt(self, route, **body):
        return self.post(route, **{"tab": self.name, "version": self.view["version"]} | body)

    def do(self, route, **body):
        answer = self.attempt(route, **body)
        assert answer.status == 200, answer.body
        self.view = answer.json
        return self.view

    @property
    def first(self):
        return self.view["actions"][0]["action"]

    def advance(self):
        awaited = self.view["awaited"]
        if awaited == "person":
            return self.do("choose", action=self.first)
        if roll := self.view["roll"]:
            faces = self.rng.choices(range(1, roll["sides"] + 1), k=roll["dice"])
            return self.do("dice", typed=" ".join(map(str, faces)))
        return self.do("think")

    def until(self, reached):
        while not reached(self.view):
            self.advance()
        return self

    def own_turn(self, steps=0):
        return self.until(lambda view: view["awaited"] == "person" and len(view["steps"]) >= steps)

    def finish(self):
        return self.until(lambda view: view["awaited"] == "nobody")


@contextlib.contextmanager
def serving(saves, game=None, opponents=None, seed=0):
    app = server.make_app(
        Table(game or envs.load_game("coven"), opponents or {}, saves, seed), HOST
    )
    running = server.make_server(app)
    with server.listen(HOST, 0) as listener:
        thread = threading.Thread(target=running.run, args=([listener],))
        served = Served(app, listener.getsockname()[1])
        thread.start()
        try:
            yield served
        finally:
            running.should_exit = True
            thread.join()
