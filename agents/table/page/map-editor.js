// Choosing a map, having one generated, or painting one.

import { newestOnly } from "./api.js";
import * as art from "./art.js";
import { button, checkbox, fill, html, range, sentence, svg } from "./dom.js";
import { Grid } from "./grid.js";

const HEIGHTS = 3; // of a run of symbols, such as the platforms, only the first are offered

function brushesOf(symbols) {
  const each = ([run, name]) =>
    run.length === 1
      ? [[run, sentence(name)]]
      : [...run.slice(0, HEIGHTS)].map((height) => [height, `${height}″ ${name}`]);
  return [...symbols.flatMap(each), [art.OPEN, "Erase"]];
}

/** A quick stroke skips cells between events, so they are filled in. */
function stroke(from, to) {
  const length = Math.max(1, ...to.map((each, axis) => Math.abs(each - from[axis])));
  return range(length + 1).map((step) =>
    from.map((each, axis) => Math.round(each + ((to[axis] - each) * step) / length)),
  );
}

function rectangle(from, to) {
  const [columns, rows] = from.map((each, axis) =>
    range(Math.abs(each - to[axis]) + 1).map((step) => Math.min(each, to[axis]) + step),
  );
  return rows.flatMap((y) => columns.map((x) => [x, y]));
}

export class MapEditor {
  constructor(routes, { maps, brushes: symbols }, onjudged) {
    const brushes = brushesOf(symbols);
    Object.assign(this, { routes, onjudged, mirrored: true, newest: newestOnly() });
    this.brush = brushes[0][0];
    this.rectangles = this.brush === art.AREA;
    this.picture = svg("g");
    this.verdict = html("p.verdict", { role: "status" });
    this.grid = new Grid("The map.", this.picture, {
      point: () => {},
      press: (cell) => this.paint([cell]),
      canvas: true,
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
        chip("Generate", async () => (await routes.get("suggestion", { fresh: true })).terrain),
        maps.map(({ name, rows }) => chip(name, () => rows)),
        chip("Empty", () => this.rows.map((row) => art.OPEN.repeat(row.length))),
      ),
      this.grid.element,
      html("div.row", html("h3.caption", "Paint"), this.grid.lens.controls),
      html(
        "div.row",
        { role: "radiogroup", "aria-label": "Brush" },
        brushes.map(([symbol, name]) => this.brushButton(symbol, name)),
      ),
      checkbox("Drag out rectangles", this.rectangles, (checked) => (this.rectangles = checked)),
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

  /** A rectangle is painted afresh, over the map as it was when the drag began. */
  drag(event) {
    const to = event.buttons === 1 && !this.grid.lens.dragged && this.grid.cellAt(event);
    if (event.type === "pointerdown" && event.isPrimary) this.begun = { at: to, rows: this.rows };
    else if (event.type === "pointerdown" && this.begun) this.load(this.begun.rows); // a pinch
    const from = (event.type === "pointermove" && this.last) || to;
    this.last = to;
    if (!to) return;
    if (!this.rectangles) this.paint(stroke(from, to));
    else if (this.begun?.at) this.paint(rectangle(this.begun.at, to), this.begun.rows);
  }

  paint(painted, over = this.rows) {
    const cells = over.map((row) => [...row]);
    for (const [x, y] of painted) {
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
    const { problem } = await this.newest(this.routes.post("terrain", { rows }));
    this.problem = problem;
    this.verdict.textContent = problem ? `✗ ${sentence(problem)}` : "✓ This map is ready to play.";
    this.verdict.classList.toggle("bad", Boolean(problem));
    this.onjudged();
  }
}
