// Stepping and scrubbing through a game, over a graph of who is likely to win.

import { emblem, side } from "./art.js";
import { button, fill, html, percent, svg } from "./dom.js";

const HEIGHT = 100;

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

  /** The sides' shares are stacked, with the first side's at the bottom. */
  plot(estimates) {
    this.estimates = estimates;
    const { scores, headings } = estimates,
      last = Math.max(scores.length - 1, 1);
    const level = (row, sides) =>
      HEIGHT *
      (1 -
        row.slice(0, sides).reduce((sum, each) => sum + each, 0) /
          Math.max(
            1,
            row.reduce((sum, each) => sum + each),
          ));
    const curve = (sides) =>
      scores.map((row, number) => `${number} ${level(row, sides).toFixed(1)}`);
    const seats = [...scores[0].keys()];
    this.graph.setAttribute("viewBox", `0 0 ${last} ${HEIGHT}`);
    fill(
      this.graph,
      seats.map((seat) =>
        svg(`path.share.${side(seat)}`, {
          d: `M${[...curve(seat + 1), ...curve(seat).reverse()].join("L")}Z`,
        }),
      ),
      svg("path.even", { d: `M0 ${HEIGHT / 2}H${last}` }),
      seats.slice(1).map((seat) => svg("path.estimate", { d: `M${curve(seat).join("L")}` })),
    );
    const starts = [...headings.keys()].filter(
      (number) => headings[number] !== headings[number - 1] && number < last,
    );
    fill(
      this.phases,
      starts.map((start, index) => {
        const phase = html("span", headings[start].split(": ").at(-1));
        phase.style.width = `${(100 * ((starts[index + 1] ?? last) - start)) / last}%`;
        return phase;
      }),
    );
  }

  show(number, view, playing) {
    this.slider.max = view.steps.length;
    this.slider.value = number;
    this.player.textContent = playing ? "Pause" : "Play";
    const scores = this.estimates?.scores[number] ?? [];
    fill(
      this.readout,
      html("span", `Step ${number} of ${view.steps.length}`),
      scores.length > 0 &&
        html(
          "span.muted",
          { title: `Wins plus half the draws, as judged by ${this.estimates.by}` },
          "Win estimate",
        ),
      scores.map((score, seat) =>
        html("span.share", { title: view.names[seat] }, emblem(seat), percent(score)),
      ),
    );
  }
}
