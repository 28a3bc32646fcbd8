// A board's frame: its rulers, and one cursor that a mouse, a finger and the keyboard all move.

import { range, svg } from "./dom.js";

const MARGIN = 0.8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE = 4; // with Shift

export class Grid {
  /** `point(cell)` follows the cursor, and `press(cell, event)` is a click, a tap or Enter. */
  constructor(label, layers, { point, press }) {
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
        onclick: (event) => this.cellAt(event) && press(this.cellAt(event), event),
        onkeydown: (event) => this.key(event, press),
      },
      this.rulers,
      layers,
      this.cursor,
    );
  }

  resize(width, height) {
    if (width === this.width && height === this.height) return;
    Object.assign(this, { width, height });
    this.element.setAttribute(
      "viewBox",
      `${-MARGIN} ${-MARGIN} ${width + MARGIN + 0.2} ${height + MARGIN + 0.2}`,
    );
    this.rulers.replaceChildren(
      ...range(width).map((x) => svg("text", { x: x + 0.5, y: -0.38 }, x)),
      ...range(height).map((y) => svg("text", { x: -0.42, y: y + 0.52 }, y)),
    );
  }

  cellAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.element.getScreenCTM().inverse(),
    );
    return x >= 0 && y >= 0 && x < this.width && y < this.height
      ? [Math.floor(x), Math.floor(y)]
      : null;
  }

  /** Where a point of the board is on the screen. */
  onScreen(x, y) {
    return new DOMPoint(x, y).matrixTransform(this.element.getScreenCTM());
  }

  moveTo(cell) {
    if (String(cell) === String(this.cell)) return;
    this.cell = cell;
    this.cursor.setAttribute("visibility", cell ? "visible" : "hidden");
    if (cell) this.cursor.setAttribute("transform", `translate(${cell})`);
    this.point(cell);
  }

  key(event, press) {
    const step = ARROWS[event.key];
    if (step) {
      const from = this.cell ?? this.home ?? [this.width >> 1, this.height >> 1];
      const stride = !this.cell ? 0 : event.shiftKey ? STRIDE : 1;
      const limits = [this.width - 1, this.height - 1];
      this.moveTo(
        from.map((each, axis) => Math.max(0, Math.min(limits[axis], each + stride * step[axis]))),
      );
    } else if ((event.key === "Enter" || event.key === " ") && this.cell) {
      this.touched = false;
      press(this.cell, event);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
