"""The table's page in a browser, worked as a person would."""

import random

from playwright.sync_api import expect

PATIENCE_MS = 600_000  # any wait may include compiling a game, on a slow machine
expect.set_options(timeout=PATIENCE_MS)
ON_SCREEN = """([x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(document.querySelector(".board").getScreenCTM());
  return [point.x, point.y];
}"""
CHOICES = """() => {
  const reach = document.querySelector(".layer-offers .reach")?.getAttribute("d") ?? "";
  const rings = [...document.querySelectorAll(".pickable, .target")]
    .map((ring) => ring.transform.baseVal[0].matrix);
  const cells = [...reach.matchAll(/M(\\d+) (\\d+)/g)].map(([, x, y]) => [+x + 0.5, +y + 0.5]);
  return [...cells, ...rings.map(({ e, f }) => [e, f])];
}"""
READY = ".layer-offers > g, .summary:not([hidden]), .dice-form"


class Screen:
    def __init__(self, page, served):
        self.page, self.served, self.rng = page, served, random.Random(0)
        self.prompt, self.toast = page.locator(".prompt h2"), page.locator("#toast")

    @property
    def history(self):
        return self.served.hall.room(self.page.url.rsplit("/", 1)[1]).sitting.history

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def new_game(self):
        self.page.goto(self.served.url)
        self.page.get_by_role("link", name="New game").click()

    def start(self, blue="A person", orange="AI: greedy"):
        self.new_game()
        self.page.get_by_label("Who plays Blue").select_option(label=blue)
        self.page.get_by_label("Who plays Orange").select_option(label=orange)
        self.press("Start the game")
        self.page.wait_for_selector(".game")

    def open(self, tab):
        """A game that was set up behind the page's back."""
        tab.post("leave", tab=tab.name)
        self.page.goto(f"{self.served.url}#/game/{tab.id}")
        self.ready()

    def ready(self):
        self.page.wait_for_selector(READY, state="attached")

    def at(self, point):
        self.page.locator(".board").scroll_into_view_if_needed()
        return self.page.evaluate(ON_SCREEN, list(point))

    def choices(self):
        return self.page.evaluate(CHOICES)

    def stepped(self, act):
        """Do something that plays a step, and wait until a person is needed again."""
        steps = len(self.history)
        act()
        self.page.locator(".log > li").nth(steps + 1).wait_for(state="attached")
        self.ready()

    def click_something(self):
        if points := self.choices():
            self.stepped(lambda: self.page.mouse.click(*self.at(self.rng.choice(points))))
        else:
            self.stepped(self.page.locator("[data-action]").first.click)

    def tokens(self):
        pieces = self.page.locator(".layer-tokens .token")
        return pieces.evaluate_all("all => all.map(each => each.getAttribute('transform'))")


def drawn(state):
    return [f"translate({token.x} {token.y})" for token in state.scene().tokens]


def asking(words):
    return lambda view: view["actions"] and words in view["frame"]["prompt"]
