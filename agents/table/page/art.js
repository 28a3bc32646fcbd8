// Drawing a scene's pieces. One unit is an inch. No colour carries a meaning alone.

import { range, svg } from "./dom.js";
import { isEmblem, shape, tinted } from "./emblems.js";

export const OPEN = ".",
  WALL = "#",
  COVER = "+",
  AREA = "%";
export const FOE = -1; // the side that the rules play
const MOST_PIPS = 8;
const PINS = ["-0.46 -0.42", "0.46 -0.42", "-0.56 0.1", "0.56 0.1"]; // for a model's conditions

// Each side has a shape as well as a colour.
const BASES = [
  "M-.43 0a.43.43 0 1 0 .86 0a.43.43 0 1 0-.86 0",
  "M-.26-.4h.52q.14 0 .14.14v.52q0 .14-.14.14h-.52q-.14 0-.14-.14v-.52q0-.14.14-.14",
  "M0-.48.42-.24V.24L0 .48-.42.24V-.24Z",
  "M0-.52.52 0 0 .52-.52 0Z",
  "M0-.48.46-.14.29.4H-.29L-.46-.14Z",
];
const FOE_BASE =
  "M0-.5.13-.32.35-.35.32-.13.5 0 .32.13.35.35.13.32 0 .5-.13.32-.35.35-.32.13-.5 0-.32-.13-.35-.35-.13-.32Z";
const OCTAGON = "M-.19-.45h.38l.26.26v.38l-.26.26h-.38l-.26-.26v-.38Z";
const STAR = "M0-.8.47.647-.761-.247H.761L-.47.647Z";

export const at = (x, y) => ({ transform: `translate(${x} ${y})` });
export const side = (owner) => (owner === FOE ? "foe" : `side-${owner % BASES.length}`);
const baseOf = (owner) => (owner === FOE ? FOE_BASE : BASES[owner % BASES.length]);
const held = (holder) => (holder == null ? "unheld" : side(holder));
export const isDoomed = (model) => model.hp > 0 && model.injuries >= model.hp;

/** One path through the cells, given as pairs of a column and a row. */
export const squares = (cells) => cells.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("");

/** The edges of a group of cells that do not touch another of them. */
export function outline(cells) {
  const inside = new Set(cells.map(String));
  const open = (x, y, edge) => (inside.has(`${x},${y}`) ? "" : edge);
  const edges = ([x, y]) =>
    open(x, y - 1, `M${x} ${y}h1`) +
    open(x, y + 1, `M${x} ${y + 1}h1`) +
    open(x - 1, y, `M${x} ${y}v1`) +
    open(x + 1, y, `M${x + 1} ${y}v1`);
  return cells.map(edges).join("");
}

function cellsWith(rows, symbol) {
  return rows.flatMap((row, y) => [...row].flatMap((each, x) => (each === symbol ? [[x, y]] : [])));
}

export function ground(rows) {
  const width = rows[0].length,
    height = rows.length;
  const lines = range(width + 1)
    .map((x) => `M${x} 0v${height}`)
    .concat(range(height + 1).map((y) => `M0 ${y}h${width}`));
  const flagstones = rows
    .flatMap((row, y) => range(width).map((x) => [x, y]))
    .filter(([x, y]) => (x * x * 7 + y * y * 3 + x * y * 5) % 11 < 4);
  return [
    svg("rect.floor", { width, height }),
    svg("path.flagstones", { d: squares(flagstones) }),
    svg("path.grid", { d: lines.join("") }),
  ];
}

export function terrain(rows) {
  const heights = [..."123456"].map((height) => platform(cellsWith(rows, height), height));
  return [
    ruins(cellsWith(rows, AREA)),
    heights,
    cellsWith(rows, COVER).map(crate),
    walls(cellsWith(rows, WALL)),
  ];
}

/** Models stand in it, so it lies flat, and only its edge stands out. */
function ruins(cells) {
  const stones = ([x, y]) => {
    const shift = ((x * 7 + y * 13) % 5) / 14;
    return `M${x + 0.15 + shift} ${y + 0.2}h.2v.14h-.2zM${x + 0.7 - shift} ${y + 0.66}h.13v.1h-.13z`;
  };
  return svg(
    "g.ruin",
    svg("path.top", { d: squares(cells) }),
    svg("path.rubble", { d: cells.map(stones).join("") }),
    svg("path.rim", { d: outline(cells) }),
  );
}

function platform(cells, height) {
  return (
    cells.length > 0 &&
    svg(
      `g.platform.height-${height}`,
      svg("path.shadow", { d: squares(cells), ...at(0.07 * height, 0.09 * height) }),
      svg("path.top", { d: squares(cells) }),
      svg("path.rim", { d: outline(cells) }),
      cells.map(([x, y]) => svg("text", { x: x + 0.5, y: y + 0.52 }, `${height}″`)),
    )
  );
}

function crate([x, y]) {
  return svg(
    "g.crate",
    at(x + 0.5, y + 0.5),
    svg("rect.shadow", { x: -0.28, y: -0.26, width: 0.7, height: 0.7 }),
    svg("path.planks", { d: "M-.34-.34h.68v.68h-.68zl.68.68m0-.68-.68.68" }),
  );
}

function walls(cells) {
  const bricks = ([x, y]) =>
    `M${x} ${y + 0.5}h1M${x} ${y}h1M${x + 0.3} ${y}v.5M${x + 0.75} ${y + 0.5}v.5`;
  return svg(
    "g.wall",
    svg("path.shadow", { d: squares(cells), ...at(0.14, 0.18) }),
    svg("path.top", { d: squares(cells) }),
    svg("path.mortar", { d: cells.map(bricks).join("") }),
    svg("path.rim", { d: outline(cells) }),
  );
}

export function zone({ owner, x, y, width, height }) {
  return svg(`rect.zone.${side(owner)}`, { x, y, width, height });
}

const gem = (attributes) =>
  svg("g", attributes, svg("path.gem", { d: "M0-.42.3-.08 0 .42-.3-.08ZM-.3-.08H.3M0-.42V.42" }));
const badge = (count, x, y) =>
  svg("g.count", at(x, y), svg("circle", { r: 0.27 }), svg("text", { y: 0.02 }, count));

const MARKERS = {
  objective: (holder) => [
    svg("path.plate", { d: holder == null ? OCTAGON : baseOf(holder) }),
    svg("path.flag", { d: "M-.2.34V-.32L.32-.13-.2.06" }),
  ],
  altar: () => [svg("circle.ring", { r: 0.86 }), svg("path.star", { d: STAR })],
  relic: () => [svg("circle.glow", { r: 0.58 }), gem({})],
  corpse: () => [
    svg("circle.blood", { r: 0.43 }),
    svg("path.bone", {
      d: "M-.25 0a.25.27 0 1 1 .5 0q0 .1-.11.13v.15h-.28v-.15q-.11-.03-.11-.13z",
    }),
    svg("path.sockets", { d: "M-.1-.04h0M.1-.04h0" }),
  ],
};

export function marker({ kind, x, y, count, holder, tint }, copies = 1) {
  const number = count ?? (copies > 1 ? copies : null);
  if (isEmblem(kind))
    return svg(
      `g.marker.${holder == null ? "" : `held.${side(holder)}`}`,
      at(x, y),
      shape(kind, tint),
      number != null && badge(number, 0.42, -0.4),
    );
  const known = Object.hasOwn(MARKERS, kind);
  return svg(
    `g.marker.${known ? kind : "plain"}.${held(holder)}`,
    at(x, y),
    known ? MARKERS[kind](holder) : svg("circle.ring", { r: 0.36 }),
    count != null && badge(count, 0, 0),
    copies > 1 && badge(copies, 0.32, -0.3),
  );
}

/** The ground that counts for an objective. Its edge is dashed until somebody holds it. */
export function halo({ x, y, reach, holder }) {
  return reach > 0 && svg(`circle.halo.${held(holder)}`, { cx: x, cy: y, r: reach });
}

/** A path through a unit's models by the shortest links, to be stroked as the patch they stand on. */
export function footprint([first, ...apart]) {
  const joined = [first],
    gap = ([a, b]) => Math.hypot(a.x - b.x, a.y - b.y);
  let path = "";
  while (apart.length > 0) {
    const [near, far] = joined
      .flatMap((a) => apart.map((b) => [a, b]))
      .reduce((best, pair) => (gap(pair) < gap(best) ? pair : best));
    path += `M${near.x} ${near.y}L${far.x} ${far.y}`;
    joined.push(...apart.splice(apart.indexOf(far), 1));
  }
  return [svg("path.border", { d: path }), svg("path.patch", { d: path })];
}

export function underfoot({ x, y, ...rest }, copies) {
  const transform = `translate(${x - 0.4} ${y - 0.36}) scale(.6)`;
  return svg("g", { transform }, marker({ ...rest, x: 0, y: 0 }, copies));
}

function health({ hp, injuries }) {
  const pips = hp <= MOST_PIPS ? hp : 1,
    each = Math.min(0.24, 0.9 / pips);
  const width = pips === hp ? each * pips : 0.9,
    left = Math.max(hp - injuries, 0) / hp;
  return svg(
    `g.health.${injuries ? "" : "whole"}`,
    at(-width / 2, 0.3),
    svg("rect.lost", { width, height: 0.17 }),
    svg("rect.left", { width: width * left, height: 0.17 }),
    svg("path", {
      d: `M0 0h${width}v.17H0z${range(pips)
        .map((pip) => `M${pip * each} 0v.17`)
        .join("")}`,
    }),
  );
}

/** Drawn about the origin. `spent` is a model that has had its activation. */
export function figure(model, { spent = false, bare = false } = {}) {
  const pinned = (bare ? [] : (model.conditions ?? []))
    .slice(0, PINS.length)
    .map(({ kind, tint, count }, pin) =>
      svg("g", { transform: `translate(${PINS[pin]}) scale(.62)` }, shape(kind, tint, count)),
    );
  if (model.emblem) return svg("g", shape(model.emblem, model.tint, model.label), pinned);
  const base = baseOf(model.owner),
    doomed = isDoomed(model);
  return svg(
    `g.figure.${side(model.owner)}.${spent ? "spent" : ""}.${doomed ? "doomed" : ""}`,
    !bare && svg("path.shadow", { d: base, ...at(0.05, 0.08) }),
    doomed && svg("path.cross", { d: "M-.47-.47.47.47M.47-.47-.47.47" }),
    svg("path.base", { d: base }),
    svg(`text.letters-${model.label.length}`, { y: bare ? 0.03 : -0.01 }, model.label),
    model.leader &&
      svg("path.crown", { d: "M-.22-.34-.27-.66-.12-.52 0-.72.12-.52.27-.66.22-.34Z" }),
    model.carrying && gem({ transform: "translate(.42 -.32) scale(.62)" }),
    !bare && model.hp > 0 && health(model),
    pinned,
  );
}

export const brackets = () =>
  svg("path.brackets", { d: "M-.6-.3v-.3h.3M.3-.6h.3v.3M.6.3v.3h-.3M-.3.6h-.3v-.3" });

/** A small picture for a card or a legend. */
export function icon(...pieces) {
  return svg("svg.icon", { viewBox: "-.66 -.74 1.32 1.4", "aria-hidden": "true" }, pieces);
}

export const emblem = (owner) =>
  icon(figure({ owner, label: "", hp: 1, injuries: 0 }, { bare: true }));
export const sample = (symbols) => icon(svg("g", at(-0.5, -0.5), terrain([symbols[0]])));

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const SOLIDS = { 4: "M10 0l10 19H0z", 10: "M10 0l10 11-10 9-10-9z", 12: "M10 0l10 7.5-4 12H4l-4-12z" };

/** Only a die of six sides has pips, or one that stands for it. A coloured one has its tint. */
export function die(face, sides, tint) {
  if (tint)
    return svg(
      `svg.die.${tinted(tint)}`,
      { viewBox: "0 0 20 20", role: "img", "aria-label": tint },
      svg("rect", { width: 20, height: 20, rx: 4 }),
    );
  const solid = SOLIDS[sides] ?? (sides > PIPS.length && "M10 0l9 5v10l-9 5-9-5V5z");
  const pip = (place) =>
    svg("circle", { cx: 5 + 5 * (place % 3), cy: 5 + 5 * Math.floor(place / 3), r: 1.9 });
  return svg(
    "svg.die",
    { viewBox: "0 0 20 20", role: "img", "aria-label": String(face) },
    solid ? svg("path", { d: solid }) : svg("rect", { width: 20, height: 20, rx: 4 }),
    (!solid && PIPS[face - 1]?.map(pip)) || svg("text", { x: 10, y: sides === 4 ? 13 : 10.5 }, face),
  );
}
