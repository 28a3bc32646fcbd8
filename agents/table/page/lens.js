// Zooming and panning a board: by wheel, drag, pinch, keys and buttons. Lengths are in inches.

import { button, html } from "./dom.js";

const STEP = 1.5,
  CLOSEST = 64, // pixels to an inch
  WHEEL = 0.002,
  SLOP = 6; // pixels that a click may wander before it is a drag
const KEYS = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 0 };

const within = (value, least, most) => Math.max(least, Math.min(value, most));

/** The middle of some fingers, and how far apart they are. */
function grip(fingers) {
  const [first, second = first] = fingers.values();
  return {
    clientX: (first.clientX + second.clientX) / 2,
    clientY: (first.clientY + second.clientY) / 2,
    span: Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY),
  };
}

export class Lens {
  zoom = 1;
  fingers = new Map();

  /** `changed()` follows the view. On a `canvas`, one finger paints, so it takes two to pan. */
  constructor(element, changed, { canvas = false } = {}) {
    Object.assign(this, { element, changed, canvas });
    element.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    element.addEventListener("pointerdown", (event) => this.down(event));
    element.addEventListener("pointermove", (event) => this.move(event));
    for (const end of ["pointerup", "pointercancel", "pointerleave"])
      element.addEventListener(end, (event) => this.fingers.delete(event.pointerId));
    new ResizeObserver(() => this.whole && this.look(this.centre)).observe(element);
    const control = (symbol, label, factor) =>
      button(symbol, () => this.magnify(factor), { "aria-label": label, title: label });
    this.buttons = [
      control("+", "Zoom in", STEP),
      control("−", "Zoom out", 1 / STEP),
      control("Fit", "Show the whole board", 0),
    ];
    this.controls = html("div.zoom", this.buttons);
  }

  /** `whole` is the rectangle that shows when it is not zoomed. */
  frame(whole) {
    Object.assign(this, { whole, zoom: 1 });
    this.element.style.aspectRatio = `${whole.width} / ${whole.height}`;
    this.look([0, 0]);
  }

  get centre() {
    return [this.view.x + this.view.width / 2, this.view.y + this.view.height / 2];
  }

  /** Pixels to an inch. */
  get scale() {
    const { width, height } = this.element.getBoundingClientRect();
    return this.zoom * Math.min(width / this.whole.width, height / this.whole.height);
  }

  pointAt({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM().inverse());
  }

  look([x, y]) {
    const { whole, scale } = this,
      room = this.element.getBoundingClientRect();
    const width = Math.min(whole.width, room.width / scale || Infinity),
      height = Math.min(whole.height, room.height / scale || Infinity);
    const view = (this.view = {
      x: within(x - width / 2, whole.x, whole.x + whole.width - width),
      y: within(y - height / 2, whole.y, whole.y + whole.height - height),
      width,
      height,
    });
    this.element.setAttribute("viewBox", `${view.x} ${view.y} ${width} ${height}`);
    this.element.classList.toggle("zoomed", this.zoom > 1);
    for (const out of this.buttons.slice(1)) out.disabled = this.zoom === 1;
    this.changed();
  }

  /** Put a point of the board under a point of the screen. */
  pin(point, spot) {
    const under = this.pointAt(spot),
      [x, y] = this.centre;
    this.look([x + point.x - under.x, y + point.y - under.y]);
  }

  /** About a spot of the screen, or else about the `interest` that the board has named. */
  magnify(factor, spot) {
    const held = spot && this.pointAt(spot),
      most = Math.max(STEP, (CLOSEST * this.zoom) / this.scale);
    const centre = (this.zoom === 1 && this.interest) || this.centre;
    this.zoom = within(this.zoom * factor, 1, most);
    if (this.zoom < 1.01) this.zoom = 1;
    this.look(centre);
    if (held) this.pin(held, spot);
  }

  shows([x, y]) {
    const { view } = this;
    return x > view.x && y > view.y && x < view.x + view.width && y < view.y + view.height;
  }

  /** Pan as little as will show a point, with some room around it. */
  reveal(point, room) {
    const halves = [this.view.width / 2, this.view.height / 2];
    const slack = halves.map((half) => Math.max(half - room, 0));
    if (this.zoom > 1)
      this.look(
        this.centre.map((at, axis) =>
          within(at, point[axis] - slack[axis], point[axis] + slack[axis]),
        ),
      );
  }

  /** Whether the key was one of ours. */
  key(event) {
    if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey) return false;
    this.magnify(KEYS[event.key]);
    return true;
  }

  /** A trackpad's pinch comes as a wheel with Ctrl. A bare wheel may be meant for the page. */
  wheel(event) {
    const large = this.element.classList.contains("large") && !this.canvas;
    if (!event.ctrlKey && !large) return;
    event.preventDefault();
    this.magnify(Math.exp(-WHEEL * event.deltaY * (event.deltaMode ? 30 : 1)), event);
  }

  down(event) {
    if (event.isPrimary) this.fingers.clear();
    this.fingers.set(event.pointerId, event);
    this.dragged = this.fingers.size > 1;
  }

  move(event) {
    const start = this.fingers.get(event.pointerId),
      pinching = this.fingers.size > 1;
    if (!start || !(pinching || (this.zoom > 1 && (!this.canvas || event.buttons > 1)))) return;
    const strayed = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (!this.dragged && strayed < SLOP) return;
    this.dragged = true;
    const before = grip(this.fingers),
      held = this.pointAt(before);
    this.fingers.set(event.pointerId, event);
    const after = grip(this.fingers);
    if (pinching && before.span) this.magnify(after.span / before.span);
    this.pin(held, after);
  }
}
