// A floor plan: lit areas and passages in the dark, with thin walls.

import { side } from "./art.js";
import { range, svg } from "./dom.js";
import { tinted } from "./emblems.js";

const INSET = 0.12,
  CELLS_TO_A_STAR = 4;

export const areaAt = (floor, [x, y]) =>
  floor?.areas.find((a) => x >= a.x && x < a.x + a.width && y >= a.y && y < a.y + a.height);

export const tile = ({ x, y, width, height }) => ({
  x: x + INSET,
  y: y + INSET,
  width: width - 2 * INSET,
  height: height - 2 * INSET,
  rx: 0.25,
});

/** Any number that looks like chance, from 0 to 1, but is the same each time. */
const scattered = (seed) => Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;

function stars(width, height) {
  return range((width * height) / CELLS_TO_A_STAR).map((star) =>
    svg("circle.star", {
      cx: width * scattered(star),
      cy: height * scattered(star + 0.3),
      r: 0.015 + 0.035 * scattered(star + 0.5),
      opacity: scattered(star + 0.7),
    }),
  );
}

function room(area, spots) {
  const { x, y, width, height, label, tint, owner } = area;
  const dots = range(spots ? height - Boolean(label) : 0).flatMap((row) =>
    range(width).map((column) => `M${x + column + 0.5} ${y + row + 0.5}h0`),
  );
  return svg(
    `g.area.${owner == null ? tinted(tint) : `owned.${side(owner)}`}`,
    svg("rect", tile(area)),
    svg("path.spots", { d: dots.join("") }),
    svg("text", { x: x + width / 2, y: y + height - 0.44 }, label),
  );
}

function passage({ start, end, width, one_way }) {
  const heading = (Math.atan2(end[1] - start[1], end[0] - start[0]) * 180) / Math.PI,
    middle = start.map((each, axis) => (each + end[axis]) / 2);
  return [
    svg("path.passage", { d: `M${start}L${end}`, "stroke-width": width }),
    one_way &&
      svg("path.one-way", {
        d: "M.3 0-.15.26V-.26Z",
        transform: `translate(${middle}) rotate(${heading})`,
      }),
  ];
}

export const wall = ([start, end]) => svg("path.partition", { d: `M${start}L${end}` });

export function rooms({ areas, passages, spots }, width, height) {
  return [
    svg("rect.floor.night", { width, height, rx: 0.3 }),
    stars(width, height),
    areas.map((area) => room(area, spots)),
    passages.map(passage),
  ];
}
