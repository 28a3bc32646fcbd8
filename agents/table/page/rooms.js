// A floor plan: lit areas and passages in the dark, with thin walls.

import { icon, side } from "./art.js";
import { range, svg } from "./dom.js";
import { tinted } from "./emblems.js";

const CELLS_TO_A_STAR = 4,
  LABEL = 0.44,
  LABEL_RISE = 0.29, // from an area's lower edge
  LETTER_WIDTH = 0.58; // of a label's size

export const tile = ({ x, y, width, height }, margin) => ({
  x: x - margin,
  y: y - margin,
  width: width + 2 * margin,
  height: height + 2 * margin,
  rx: 0.2,
});

export function areaAt(floor, [x, y]) {
  const holds = (box) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
  return floor?.areas.find((area) => holds(tile(area, Math.max(floor.margin, 0))));
}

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

function room(area, { spots, margin }) {
  const { x, y, width, height, label, tint, owner, dark } = area;
  const size = Math.min(LABEL, (width + 2 * margin) / (LETTER_WIDTH * label.length));
  const dots = range(spots ? height : 0).flatMap((row) =>
    range(width).map((column) => `M${x + column + 0.5} ${y + row + 0.5}h0`),
  );
  return svg(
    `g.area.${owner == null ? tinted(tint) : `owned.${side(owner)}`}.${dark ? "dark" : ""}`,
    svg("rect", tile(area, margin)),
    svg("path.spots", { d: dots.join("") }),
    svg("text", { x: x + width / 2, y: y + height + margin - LABEL_RISE, "font-size": size }, label),
  );
}

const passage = ({ start, end, width }) =>
  svg("path.passage", { d: `M${start}L${end}`, "stroke-width": width });

function arrow({ start, end }) {
  const heading = (Math.atan2(end[1] - start[1], end[0] - start[0]) * 180) / Math.PI,
    middle = start.map((each, axis) => (each + end[axis]) / 2);
  return svg("path.one-way", {
    d: "M.22 0-.18.31V-.31Z",
    transform: `translate(${middle}) rotate(${heading})`,
  });
}

export const wall = ([start, end]) => svg("path.partition", { d: `M${start}L${end}` });

/** For the legend. Where there are spots, the walls speak for themselves. */
export function floorKey({ spots, walls, passages }) {
  const [start, end] = [[-0.45, 0], [0.45, 0]];
  return [
    [!spots && walls.length > 0 && "Shut", icon(wall([start, end]))],
    [passages.some((each) => each.one_way) && "One way", icon(arrow({ start, end }))],
  ];
}

export function rooms(floor, width, height) {
  return [
    svg("rect.floor.night", { width, height, rx: 0.3 }),
    stars(width, height),
    floor.passages.map(passage),
    floor.areas.map((area) => room(area, floor)),
    floor.passages.filter((each) => each.one_way).map(arrow),
  ];
}
