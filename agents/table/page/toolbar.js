// The bar above the game, and the keys that do the same things.

import { button, dialog, html, once, select } from "./dom.js";

const SPEEDS = [
  ["0.5", "Slow"],
  ["1", "Normal speed"],
  ["2.5", "Fast"],
  ["Infinity", "No animation"],
];
const KEYS = {
  "Arrow keys": "Move the cursor on the board. With Shift, four cells at a time.",
  Enter: "Pick the cell or the model under the cursor.",
  "+, − and 0": "Zoom in, zoom out, and show the whole board. The view follows the cursor.",
  "1 to 9": "Take a numbered choice.",
  H: "Ask for a hint.",
  W: "Ask why the AI made its last decision.",
  P: "Pause a game between AIs.",
  U: "Undo your last decision, or your last roll of real dice.",
  ", and .": "Step back and forward through the game.",
  Esc: "Go back to the latest position.",
};

function help() {
  return dialog("How to play", (close) => [
    html(
      "p",
      "Click a lit cell or zone, a ringed model or a button. Point at one first to see its odds, or its lines of sight: dark cells are out of sight, and hatched cells and dashed lines mean cover. On a touch screen, tap the board once to look and again to confirm; a button acts at once, and its ? looks.",
    ),
    html(
      "p",
      "Point at any model for its card and its field of view. Click a line of the log to look back at that moment. Pinch, or turn the wheel over a large board, to zoom; then drag to pan.",
    ),
    html(
      "table",
      Object.entries(KEYS).map(([key, text]) =>
        html("tr", html("th", { scope: "row" }, key), html("td", text)),
      ),
    ),
    html(
      "div.row.end",
      button("Close", () => close(), { class: "primary" }),
    ),
  ]);
}

export class Toolbar {
  constructor(screen) {
    this.screen = screen;
    this.heading = html("h1");
    this.map = html("span.muted");
    const speed = localStorage.getItem("speed") ?? "1";
    this.speed = Number(speed) || 1;
    this.buttons = {
      p: button("Pause", () => screen.pause()),
      h: button("Hint", () => screen.hint()),
      w: button("Why?", () => screen.explain(this.lastOfAgent, "why"), {
        title: "The AI's reasons for its last decision",
      }),
      u: button(
        "Undo",
        once(() => screen.undo()),
      ),
      concede: button("Concede", () => screen.concede(), { class: "quiet" }),
    };
    this.element = html(
      "header.bar",
      html("a.brand", { href: "#/" }, html("img", { src: "icon.svg", alt: "" }), "Home"),
      this.heading,
      this.map,
      html(
        "div.row.end",
        this.buttons.p,
        this.buttons.h,
        this.buttons.w,
        this.buttons.u,
        html("a.button", { href: `api/${screen.session.path("file")}`, download: "" }, "Save"),
        select("Speed", SPEEDS, speed, (value) => this.setSpeed(value)),
        this.buttons.concede,
        button("Help", help, { class: "quiet" }),
      ),
    );
    addEventListener("keydown", (event) => this.key(event), { signal: screen.signal });
  }

  setSpeed(value) {
    this.speed = Number(value);
    localStorage.setItem("speed", value);
  }

  /** The position in which an agent last decided, up to the one that is showing. */
  get lastOfAgent() {
    const { view, board } = this.screen;
    return view.steps
      .slice(0, board.frame.number)
      .findLastIndex((step) => view.seats[step.player]?.agent !== null);
  }

  show() {
    const {
      view,
      board: { frame },
      offered,
      live,
      ended,
    } = this.screen;
    this.heading.textContent = frame.heading;
    this.map.textContent = frame.terrain.name;
    if (!this.screen.signal.aborted)
      document.title = `${view.title} · ${frame.heading}`;
    this.buttons.h.disabled =
      frame.player === null || (live && !ended && !this.screen.paused && offered.length === 0);
    this.buttons.p.hidden = ended || !this.screen.watching;
    this.buttons.p.disabled = this.screen.paused || this.buttons.p.hidden;
    this.buttons.w.disabled = this.lastOfAgent < 0;
    this.buttons.u.disabled = !view.canUndo || view.elsewhere;
    this.buttons.concede.disabled = offered.length === 0;
  }

  key(event) {
    const { screen } = this,
      key = event.key.toLowerCase();
    const forDice = !/^([a-z]|escape)$/.test(key); // the box for real dice leaves us the letters
    const field = event.target.matches("input:not([type=range]), select, textarea");
    const typing =
      (field && (forDice || !event.target.matches(".dice-form input"))) ||
      document.querySelector("dialog[open]");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || !screen.board.frame) return;
    if (field) event.preventDefault();
    if (screen.board.grid.lens.key(event)) return;
    const numbered = /^[1-9]$/.test(key) && screen.buttons[key - 1],
      step = { ",": -1, ".": 1, escape: Infinity }[key];
    if (numbered) screen.choose(numbered.action, event);
    else if (step) screen.scrub((screen.cursor ?? screen.board.frame.number) + step);
    else if (key.length === 1 && !event.repeat) this.buttons[key]?.click();
  }
}
