// Every step so far, with its dice.

import { side } from "./art.js";
import { eventLines } from "./dice.js";
import { button, html } from "./dom.js";

// A step's first event often says no more than the step does: both end in the same cell or name.
const ending = (text) => text.match(/(\(.*\)|\S+)$/)?.[0];
const repeats = ({ kind, text }, step) =>
  ending(text) === ending(step.text) ||
  (kind === "move" && step.text.includes(ending(text.replace(/\.$/, ""))));
const isEcho = (event, index, step) => index === 0 && event.dice.length === 0 && repeats(event, step);

/** In a team, a seat goes by what it plays, which its step may name already. */
const afterRole = (role, text) =>
  text.startsWith(`${role} `) ? text.slice(role.length) : `: ${text}`;

export class Log {
  /** `visit(number)` and `why(number)` are given a step's number, from 1. */
  constructor(visit, why) {
    Object.assign(this, { visit, why, written: [] });
    this.element = html("ol.log", { "aria-label": "The steps so far" });
  }

  entry(step, number, view) {
    const byAgent = view.seats[step.player]?.agent !== null;
    const news = step.events
      .filter((event) => event.text)
      .filter((event, index) => !isEcho(event, index, step));
    const role = view.roles[step.player],
      text = role ? afterRole(role, step.text) : ` ${step.text}`;
    return html(
      `li.step.${side(view.sides[step.player])}`,
      html(
        "div",
        button(
          [html("small", number), " ", html("b", role ?? view.names[step.player]), text],
          () => this.visit(number),
          { class: "plain", tabindex: -1 },
        ),
        byAgent && button("Why?", () => this.why(number), { class: "link", tabindex: -1 }),
      ),
      html("ul", eventLines(news, view.frame.wording.die)),
    );
  }

  /** Only the entries that have changed are rebuilt. */
  show(view) {
    const list = this.element,
      written = view.steps.map((step) => JSON.stringify(step));
    if (list.children.length === 0)
      list.append(html("li.step", html("ul", eventLines(view.opening, view.frame.wording.die))));
    let kept = 0;
    while (kept < written.length && written[kept] === this.written[kept]) kept++;
    while (list.children.length > kept + 1) list.lastChild.remove();
    list.append(
      ...view.steps.slice(kept).map((step, index) => this.entry(step, kept + index + 1, view)),
    );
    this.written = written;
  }

  /** Bring a step into view, without scrolling the page. */
  mark(number) {
    const list = this.element,
      entry = list.children[number];
    list.querySelector(".current")?.classList.remove("current");
    entry.classList.add("current");
    const overhang = entry.offsetTop + entry.offsetHeight - list.clientHeight;
    list.scrollTop = Math.max(Math.min(list.scrollTop, entry.offsetTop), overhang + 8);
  }
}
