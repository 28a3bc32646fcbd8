// Choosing a map, having one generated, or painting one.

import { get, newestOnly, post } from "./api.js";
import * as art from "./art.js";
import { button, checkbox, fill, html, range, sentence, svg } from "./dom.js";
import { Grid } from "./grid.js";

const BRUSHES = [
  [art.WALL, "Wall"],
  [art.COVER, "Low cover"],
  ["1", "1″ platform"],
  ["2", "2″ platform"],
  ["3", "3″ platform"],
  [art.OPEN, "Erase"],
];

export class MapEditor {
  constructor(maps, onjudged) {
    Object.assign(this, { onjudged, brush: art.WALL, mirrored: true, newest: newestOnly() });
    this.picture = svg("g");
    this.verdict = html("p.verdict", { role: "status" });
    this.grid = new Grid("The map.", this.picture, {
      point: () => {},
      press: (cell) => this.paint([cell]),
    });
    this.grid.element.addEventListener("pointerdown", (event) => this.drag(event));
    this.grid.element.addEventListener("pointermove", (event) => this.drag(event));
    const chip = (label, rows) =>
      button(label, async () => this.load(await rows()), { class: "chip" });
    this.element = html(
      "section.panel.map-editor",
      html("h2", "Map"),
      html(
        "div.row",
        chip("Generate", async () => (await get("suggestion", { fresh: true })).terrain),
        maps.map(({ name, rows }) => chip(name, () => rows)),
        chip("Empty", () => this.rows.map((row) => art.OPEN.repeat(row.length))),
      ),
      this.grid.element,
      html("h3.caption", "Paint"),
      html(
        "div.row",
        { role: "radiogroup", "aria-label": "Brush" },
        BRUSHES.map(([symbol, name]) => this.brushButton(symbol, name)),
      ),
      checkbox("Paint both halves, to keep it fair", true, (checked) => (this.mirrored = checked)),
      this.verdict,
    );
  }

  brushButton(symbol, name) {
    const input = html("input", {
      type: "radio",
      name: "brush",
      checked: symbol === this.brush,
      onchange: () => (this.brush = symbol),
    });
    return html("label.brush", input, symbol !== art.OPEN && art.sample(symbol), name);
  }

  /** A quick stroke skips cells between events, so they are filled in. */
  drag(event) {
    const to = event.buttons === 1 && this.grid.cellAt(event),
      from = (event.type === "pointermove" && this.last) || to;
    this.last = to;
    if (!to) return;
    const length = Math.max(1, ...to.map((each, axis) => Math.abs(each - from[axis])));
    this.paint(
      range(length + 1).map((step) =>
        from.map((each, axis) => Math.round(each + ((to[axis] - each) * step) / length)),
      ),
    );
  }

  paint(stroke) {
    const cells = this.rows.map((row) => [...row]);
    for (const [x, y] of stroke) {
      cells[y][x] = this.brush;
      if (this.mirrored) cells.at(-1 - y)[cells[0].length - 1 - x] = this.brush;
    }
    const rows = cells.map((row) => row.join(""));
    if (String(rows) !== String(this.rows)) this.load(rows);
  }

  async load(rows) {
    this.rows = rows;
    this.grid.resize(rows[0].length, rows.length);
    fill(this.picture, art.ground(rows), art.terrain(rows));
    const { problem } = await this.newest(post("terrain", { rows }));
    this.problem = problem;
    this.verdict.textContent = problem ? `✗ ${sentence(problem)}` : "✓ This map is ready to play.";
    this.verdict.classList.toggle("bad", Boolean(problem));
    this.onjudged();
  }
}
