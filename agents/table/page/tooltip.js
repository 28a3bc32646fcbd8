// The box that follows the cursor, with the odds of an Attack or the facts of a cell.

import { fill, html, percent } from "./dom.js";

const GAP = 14,
  MOST_BARS = 11,
  FAINT = 0.0005;
export const ROOM = 300 + GAP; // for the widest

/** The chance of each number. The last bar takes in any beyond it. */
function bars({ distribution, enough }) {
  const last = Math.min(
    distribution.findLastIndex((chance) => chance >= FAINT),
    MOST_BARS - 1,
  );
  const tail = distribution.slice(last).reduce((sum, chance) => sum + chance);
  const shown = [...distribution.slice(0, last), tail],
    tallest = Math.max(...shown);
  return html(
    "div.bars",
    shown.map((chance, count) => {
      const bar = html("i");
      bar.style.height = `${1 + (34 * chance) / tallest}px`;
      const more = count === last && distribution.slice(last + 1).some(Boolean) ? "+" : "";
      const share = chance > 0 && chance < 0.005 ? "<1%" : percent(chance);
      return html(
        `div.${enough && count >= enough ? "enough" : ""}`,
        html("small", share),
        bar,
        html("b", count + more),
      );
    }),
  );
}

/** The chance of each outcome, by its name. */
function shares({ distribution, outcomes }) {
  return html(
    "div.shares",
    outcomes.map((name, index) => {
      const bar = html("i");
      bar.style.width = `${100 * distribution[index]}%`;
      return [html("span", name), html("div", bar)];
    }),
  );
}

export function previewed({ text, lines, chances }) {
  return [
    html("h4", text),
    lines.map((line) => html("p", line)),
    chances.map((way) =>
      html(
        "div.chances",
        html("b", way.name),
        way.lines.map((line) => html("p", line)),
        way.outcomes.length > 0 ? shares(way) : bars(way),
        way.measure && html("small", way.measure),
      ),
    ),
  ];
}

export class Tooltip {
  element = html("div.tooltip", { role: "status", hidden: true });

  hide() {
    this.element.hidden = true;
  }

  /** Beside a rectangle of the screen, on the side that is asked for if there is room. */
  show(contents, { left, right, top, bottom }, leftward = false) {
    const box = fill(this.element, contents);
    box.hidden = false;
    const { width, height } = box.getBoundingClientRect();
    const sides = [right + GAP, left - GAP - width].filter(
      (x) => x >= 0 && x + width <= innerWidth,
    );
    const within = (value, room) => Math.max(4, Math.min(value, room - 4));
    const x = sides.at(leftward ? -1 : 0),
      below = bottom + GAP + height < innerHeight;
    box.style.left = `${x ?? within(left, innerWidth - width)}px`;
    box.style.top = `${within(x !== undefined ? top : below ? bottom + GAP : top - GAP - height, innerHeight - height)}px`;
  }
}
