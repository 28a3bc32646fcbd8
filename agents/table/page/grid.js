// A board's frame: its rulers, and one cursor that a mouse, a finger and the keyboard all move.

import { fill, range, svg } from "./dom.js";
import { Lens } from "./lens.js";

const MARGIN = 0.8;
export const LARGE = 30; // inches; a longer board is laid out and lettered for its size
const WIDE = 1.5; // times its height; a floor plan this wide has the sides below it
const NUMBER_SIZE = 0.4,
  NUMBER_PIXELS = 10; // the least of each
const SPARE = 2.5; // inches kept in view beyond the cursor
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE = 4; // with Shift
const LOOSE_STEP = 0.25; // cells

export class Grid {
  /** `point(cell)` follows the cursor, and `press(cell, event)` is a click, a tap or Enter. */
  constructor(label, layers, { point, press, canvas }) {
    this.point = point;
    this.cell = null;
    this.rulers = svg("g.rulers", { "aria-hidden": "true" });
    this.cursor = svg("rect.cursor", { width: 1, height: 1, visibility: "hidden" });
    this.element = svg(
      "svg.board",
      {
        tabindex: 0,
        role: "application",
        "aria-label": `${label} Arrow keys move the cursor, and Enter picks its cell.`,
        onpointerdown: (event) => (this.touched = event.pointerType === "touch"),
        onpointermove: (event) => event.pointerType !== "touch" && this.moveTo(this.cellAt(event)),
        onpointerleave: (event) => event.pointerType !== "touch" && this.moveTo(null),
        onclick: (event) =>
          !this.lens.dragged && this.cellAt(event) && press(this.cellAt(event), event),
        onkeydown: (event) => this.key(event, press),
      },
      layers,
      this.cursor,
      this.rulers,
    );
    this.lens = new Lens(this.element, () => this.rule(), { canvas });
  }

  /** A `floor` plan has few pieces, so it is never large, and its areas' names replace the rulers. */
  resize(width, height, floor) {
    if (width === this.width && height === this.height) return;
    Object.assign(this, { width, height, ruled: !floor, loose: floor?.spots === false });
    const longest = Math.max(width, height),
      margin = (this.margin = this.ruled ? MARGIN * Math.max(1, longest / LARGE) : 0.2);
    this.large = !floor && longest > LARGE;
    this.wide = Boolean(floor) && width >= WIDE * height;
    this.element.classList.toggle("large", this.large);
    const size = { width: width + margin + 0.2, height: height + margin + 0.2 };
    this.lens.frame({ x: -margin, y: -margin, ...size });
  }

  /** The rulers keep to the edges of the view, and skip numbers where cells are small. */
  rule() {
    if (!this.ruled) return;
    const { view, scale, zoom } = this.lens,
      band = this.margin / zoom;
    const size = Math.min(Math.max(NUMBER_SIZE / zoom, NUMBER_PIXELS / scale), 0.7 * band);
    const numbers = (count) => range(count).filter((each) => each % Math.ceil(1.9 * size) === 0);
    this.rulers.setAttribute("font-size", size);
    fill(
      this.rulers,
      zoom > 1 && svg("rect", { ...view, height: band }),
      numbers(this.width).map((x) => svg("text", { x: x + 0.5, y: view.y + 0.52 * band }, x)),
      zoom > 1 && svg("rect", { ...view, width: band }),
      numbers(this.height).map((y) => svg("text", { x: view.x + 0.48 * band, y: y + 0.52 }, y)),
    );
  }

  /** Where pieces do not keep to the cells, neither does the cursor: it is centred on the pointer. */
  cellAt(spot) {
    const { x, y } = this.lens.pointAt(spot);
    const corner = (each) =>
      this.loose ? Math.round(each / LOOSE_STEP) * LOOSE_STEP - 0.5 : Math.floor(each);
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? [x, y].map(corner) : null;
  }

  /** Where a point of the board is on the screen. */
  onScreen(x, y) {
    return new DOMPoint(x, y).matrixTransform(this.element.getScreenCTM());
  }

  moveTo(cell, boxed = !this.loose) {
    if (String(cell) === String(this.cell)) return;
    this.cell = cell;
    this.cursor.setAttribute("visibility", cell && boxed ? "visible" : "hidden");
    if (cell) this.cursor.setAttribute("transform", `translate(${cell})`);
    this.point(cell);
  }

  key(event, press) {
    const step = ARROWS[event.key];
    if (step) {
      const from = this.cell ?? this.home ?? [this.width >> 1, this.height >> 1];
      const stride = !this.cell ? 0 : event.shiftKey ? STRIDE : 1;
      const limits = [this.width - 1, this.height - 1];
      const to = from.map((each, axis) =>
        Math.max(0, Math.min(limits[axis], each + stride * step[axis])),
      );
      this.lens.reveal(to, SPARE);
      this.moveTo(to, true);
    } else if ((event.key === "Enter" || event.key === " ") && this.cell) {
      this.touched = false;
      press(this.cell, event);
    } else if (this.lens.key(event)) {
      if (this.cell) this.lens.reveal(this.cell, SPARE);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
