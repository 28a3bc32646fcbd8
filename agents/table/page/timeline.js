// Stepping and scrubbing through a game, over a graph of who is likely to win.

import { emblem, side } from "./art.js";
import { button, fill, html, percent, svg } from "./dom.js";

const HEIGHT = 100;
const MOST_NAMED = 10, // more phases than these go by their numbers
  NARROWEST = 0.025; // of the track, that a number fits in

export class Timeline {
  /** `go(number)` shows the table after that many steps. */
  constructor({ go, toggle }) {
    this.graph = svg("svg.graph", { preserveAspectRatio: "none", "aria-hidden": "true" });
    this.phases = html("div.phases", { "aria-hidden": "true" });
    this.slider = html("input", {
      type: "range",
      min: 0,
      "aria-label": "Step",
      oninput: () => go(this.slider.valueAsNumber),
    });
    this.readout = html("div.readout");
    const step = (label, symbol, where) =>
      button(symbol, () => go(where(this.slider.valueAsNumber)), {
        "aria-label": label,
        title: label,
      });
    this.player = button("Play", toggle, { class: "player" });
    this.element = html(
      "section.timeline.panel",
      { hidden: true, "aria-label": "Timeline" },
      html(
        "div.row",
        step("First step", "«", () => 0),
        step("Previous step", "‹", (number) => number - 1),
        this.player,
        step("Next step", "›", (number) => number + 1),
        step("Last step", "»", () => Infinity),
        this.readout,
      ),
      html("div.track", this.graph, this.phases, this.slider),
    );
  }

  /** Two sides share the height, the first from the bottom. With more, each has a line. */
  plot(estimates) {
    this.estimates = estimates;
    const { scores, headings } = estimates,
      last = Math.max(scores.length - 1, 1);
    const curve = (seat) =>
      scores.map((row, number) => `${number} ${(HEIGHT * (1 - row[seat])).toFixed(1)}`).join("L");
    const seats = [...scores[0].keys()];
    const shares = () => [
      svg(`path.share.${side(0)}`, { d: `M${curve(0)}V${HEIGHT}H0Z` }),
      svg(`path.share.${side(1)}`, { d: `M${curve(0)}V0H0Z` }),
      svg("path.estimate", { d: `M${curve(0)}` }),
    ];
    const line = (seat) => svg(`path.estimate.own.${side(seat)}`, { d: `M${curve(seat)}` });
    const duel = seats.length === 2 && scores.every(([a, b]) => Math.abs(a + b - 1) < 0.01);
    this.graph.setAttribute("viewBox", `0 0 ${last} ${HEIGHT}`);
    fill(
      this.graph,
      duel ? shares() : seats.map(line),
      svg("path.even", { d: `M0 ${HEIGHT / 2}H${last}` }),
    );
    const phaseOf = (number) => headings[number].split(/[:!?] /).at(-1).split(/, | \(/)[0];
    const starts = [...headings.keys()].filter(
      (number) => (!number || phaseOf(number) !== phaseOf(number - 1)) && number < last,
    );
    fill(
      this.phases,
      starts.map((start, index) => {
        const share = ((starts[index + 1] ?? last) - start) / last,
          name = phaseOf(start),
          number = name.match(/\d+$/)?.[0];
        const phase = html("span", starts.length > MOST_NAMED ? share > NARROWEST && number : name);
        phase.style.width = `${100 * share}%`;
        return phase;
      }),
    );
  }

  show(number, view, playing) {
    this.slider.max = view.steps.length;
    this.slider.value = number;
    this.player.textContent = playing ? "Pause" : "Play";
    const scores = this.estimates?.scores[number] ?? [];
    const [name, meaning] = !this.estimates?.foresees
      ? ["Progress", "It starts at 50%, and is no forecast"]
      : scores.length > 2
        ? ["Expected finish", "100% is sure of first place and 0% of last"]
        : ["Win estimate", "Wins plus half the draws"];
    fill(
      this.readout,
      html("span", `Step ${number} of ${view.steps.length}`),
      scores.length > 0 &&
        html(
          "span.muted",
          { title: `${meaning}, as judged by ${this.estimates.by}` },
          name,
        ),
      scores.map((score, seat) =>
        html("span.share", { title: view.sideNames[seat] }, emblem(seat), percent(score)),
      ),
    );
  }
}
