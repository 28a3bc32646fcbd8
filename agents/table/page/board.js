// The battlefield: a frame, with what may be chosen, seen or weighed laid over it.

import * as art from "./art.js";
import { fill, html, sentence, svg } from "./dom.js";
import { isEmblem, shape } from "./emblems.js";
import { Grid } from "./grid.js";
import { areaAt, floorKey, rooms, tile, wall } from "./rooms.js";

const LAYERS = [
  "ground",
  "zones",
  "terrain",
  "halos",
  "field",
  "offers",
  "heat",
  "units",
  "picks",
  "markers",
  "trail",
  "lines",
  "tokens",
  "underfoot",
  "marks",
  "effects",
];
const FAINTEST_HEAT = 0.02;
const SURROUNDINGS = 7; // inches kept in view around whatever is acting

export const cellOf = ([x, y]) => [Math.floor(x), Math.floor(y)];
const centreOf = ([x, y]) => [x + 0.5, y + 0.5];
export const unitOf = (token) => token.unit ?? token.id;

/** The piece that is nearest to a cell's centre, of those within the cell. */
function nearestIn(cell, pieces) {
  const [x, y] = centreOf(cell),
    gap = (piece) => Math.max(Math.abs(piece.x - x), Math.abs(piece.y - y));
  return pieces.filter((piece) => gap(piece) <= 0.5).sort((a, b) => gap(a) - gap(b))[0];
}

const SHELTERS = {
  covered: () => svg("path.shelter", { d: "M-.17-.19H.17V.02Q.17.16 0 .23-.17.16-.17.02Z" }),
  hidden: () => svg("circle.unseen", { r: 0.13 }),
};

const SWATCH = { x: -0.45, y: -0.45, width: 0.9, height: 0.9 };
const spot = () => svg("circle.spot", { r: 0.19 });
const lit = (box) => svg("rect.reach.reach-edge.whole", box);

export class Board {
  constructor(handlers) {
    this.layers = Object.fromEntries(LAYERS.map((name) => [name, svg(`g.layer-${name}`)]));
    this.grid = new Grid("The battlefield.", Object.values(this.layers), handlers);
    this.element = this.grid.element;
    this.pieces = new Map();
    this.edge = svg("clipPath", { id: "edge" });
    this.element.append(this.edge);
    this.layers.halos.setAttribute("clip-path", "url(#edge)");
  }

  show(frame) {
    this.lay(frame);
    this.frame = frame;
    fill(this.layers.zones, frame.zones.map(art.zone));
    fill(this.layers.halos, frame.markers.map(art.halo));
    this.units = Map.groupBy(frame.tokens, unitOf);
    fill(
      this.layers.units,
      [...this.units].map(([id, models]) => models.length > 1 && this.patch(id, models)),
    );
    const stacks = Object.values(Object.groupBy(frame.markers, (marker) => JSON.stringify(marker)));
    fill(
      this.layers.markers,
      stacks.map((stack) => art.marker(stack[0], stack.length)),
    );
    // A model hides a marker on its own cell, so a small copy is pinned to its shoulder.
    const hidden = ([{ x, y }]) => frame.tokens.some((token) => token.x === x && token.y === y);
    fill(
      this.layers.underfoot,
      stacks.filter(hidden).map((stack) => art.underfoot(stack[0], stack.length)),
    );
    const begun = frame.tokens.some((token) => token.ready);
    this.pieces = new Map(frame.tokens.map((token) => [token.id, this.piece(token, begun)]));
    fill(this.layers.tokens, [...this.pieces.values()]);
    const active = frame.tokens.find((token) => token.active);
    this.grid.home = active && cellOf([active.x, active.y]);
    if (active) this.reveal([active.x, active.y]);
  }

  /** The ground, unless it is as it was. */
  lay({ terrain: { rows }, floor }) {
    const ground = JSON.stringify([rows, floor]),
      [width, height] = [rows[0].length, rows.length];
    if (ground === this.ground) return;
    this.ground = ground;
    this.grid.resize(width, height, floor);
    fill(this.edge, svg("rect", { width, height }));
    fill(this.layers.ground, floor ? rooms(floor, width, height) : art.ground(rows));
    fill(this.layers.terrain, floor ? floor.walls.map(wall) : art.terrain(rows));
  }

  /** The area that a point stands for, while areas are picked whole. */
  wholeArea(point) {
    const { floor, picksAreas } = this.frame;
    return picksAreas ? areaAt(floor, point) : undefined;
  }

  /** Whether a click on a cell is a click on the point. */
  covers(cell, point) {
    const area = this.wholeArea(point);
    return area ? area === this.wholeArea(this.focusOf(cell)) : String(cellOf(point)) === String(cell);
  }

  reveal(point) {
    this.grid.lens.reveal(point, SURROUNDINGS);
  }

  patch(id, models) {
    const active = models.some((token) => token.active) ? "active" : "";
    const classes = `footprint.${art.side(models[0].owner)}.${active}`;
    return svg(`g.${classes}`, { "data-unit": id }, art.footprint(models));
  }

  /** A unit that is on the move leaves no patch behind. */
  lift(id) {
    this.layers.units.querySelector(`[data-unit="${unitOf(this.token(id))}"]`)?.remove();
  }

  /** Whom an action or a card with that id stands for: a whole unit, or one model of it. */
  models(id) {
    return this.units.get(id) ?? [this.token(id)].filter(Boolean);
  }

  piece(token, begun) {
    const spent = begun && !token.ready && !token.active;
    return svg(
      "g.token",
      { ...art.at(token.x, token.y), "data-token": token.id },
      token.active && this.units.get(unitOf(token)).length === 1 && art.brackets(),
      art.figure(token, { spent }),
    );
  }

  token(id) {
    return this.frame.tokens.find((token) => token.id === id);
  }

  tokenAt(cell) {
    return nearestIn(cell, this.frame.tokens);
  }

  /** What a cell points at: a marker, which may overhang its area, or else its own centre. */
  focusOf(cell) {
    const marker = nearestIn(cell, this.frame.markers);
    return marker ? [marker.x, marker.y] : centreOf(cell);
  }

  /** Where an action or an event is, if it is anywhere. */
  pointOf({ point, token }) {
    const model = this.token(token);
    return point ?? (model && [model.x, model.y]);
  }

  offer(actions, side) {
    const cells = actions.filter((action) => action.point);
    const areas = cells.map(({ point }) => this.wholeArea(point)).filter(Boolean);
    const reach = areas.length > 0 ? [] : cells.map((action) => cellOf(action.point));
    const models = actions.filter((action) => !action.point && this.token(action.token));
    const ring = (token) => {
      const { x, y, owner } = this.token(token),
        unit = this.models(token),
        kind = owner === side ? "pickable" : "target";
      const shape = unit.map((each) => ({ x: each.x - x, y: each.y - y }));
      return svg(
        `g.${kind}`,
        art.at(x, y),
        unit.length > 1 ? svg("g.footprint", art.footprint(shape)) : svg("circle", { r: 0.66 }),
        owner !== side && svg("path", { d: "M0-.84v.3M0 .84v-.3M-.84 0h.3M.84 0h-.3" }),
      );
    };
    fill(this.layers.picks, models.flatMap(({ token, others }) => [token, ...others].map(ring)));
    fill(
      this.layers.offers,
      actions.length > 0 &&
        svg(
          `g.${art.side(side)}.${this.frame.floor ? "on-floor" : ""}`,
          svg("path.reach", { d: art.squares(reach) }),
          svg("path.reach-edge", { d: art.outline(reach) }),
          this.frame.floor && reach.map(([x, y]) => svg("g", art.at(x + 0.5, y + 0.5), spot())),
          areas.map((area) => lit(tile(area, this.frame.floor.margin))),
          cells.map(
            ({ point, exposure }) =>
              SHELTERS[exposure] && svg("g", art.at(...point), SHELTERS[exposure]()),
          ),
        ),
    );
    this.grid.home ??=
      actions.length > 0 && this.pointOf(actions[0]) ? cellOf(this.pointOf(actions[0])) : null;
    this.grid.lens.interest = this.grid.home;
    const inView = (action) => this.grid.lens.shows(this.pointOf(action));
    const placed = [...cells, ...models];
    if (placed.length > 0 && !placed.some(inView)) this.reveal(this.pointOf(placed[0]));
  }

  /** Darken what cannot be seen from somewhere, and draw the lines of sight. */
  preview({ field, sightlines = [], zone, marker } = {}, ghosts = []) {
    const { width } = this.grid;
    const cells = (view) =>
      (field ?? []).flatMap((each, index) =>
        each === view ? [[index % width, Math.floor(index / width)]] : [],
      );
    const hatching = cells("covered").map(
      ([x, y]) => `M${x} ${y + 0.5}l.5-.5M${x} ${y + 1}l1-1M${x + 0.5} ${y + 1}l.5-.5`,
    );
    fill(
      this.layers.field,
      field && [
        svg("path.out-of-sight", { d: art.squares(cells("hidden")) }),
        svg("path.in-cover", { d: hatching.join("") }),
      ],
      zone && svg("g.proposed", art.zone(zone)),
    );
    fill(
      this.layers.lines,
      sightlines.map(({ start, end, view }) =>
        svg(`path.sightline.${view}`, { d: `M${start}L${end}` }),
      ),
      marker && svg("g.ghost", art.halo(marker), art.marker(marker)),
      ghosts.map((ghost) => svg("g.ghost", art.at(ghost.x, ghost.y), art.figure(ghost))),
    );
  }

  /** Each alternative has a `weight` from 0 to 1, and those that are listed have a `rank`. */
  heat(alternatives) {
    const placed = alternatives.filter((each) => this.pointOf(each));
    const square = (each) => {
      const opacity = 0.12 + 0.83 * each.weight,
        area = each.point && this.wholeArea(each.point);
      if (area) return svg("rect.heat", { ...tile(area, this.frame.floor.margin), opacity: opacity / 2 });
      const [x, y] = this.pointOf(each).map((axis) => (this.grid.loose ? axis - 0.5 : Math.floor(axis))),
        spill = each.point ? 0 : 0.25;
      const size = 1 + 2 * spill;
      return svg("rect.heat", {
        x: x - spill,
        y: y - spill,
        width: size,
        height: size,
        rx: spill,
        opacity,
      });
    };
    const rank = (each) => {
      const [x, y] = this.pointOf(each),
        aside = this.tokenAt([x - 0.5, y - 0.5]) ? 0.5 : 0;
      return svg(
        `g.rank.${each.chosen ? "chosen" : ""}`,
        art.at(x - aside, y - aside),
        svg("circle", { r: 0.3 }),
        svg("text", { y: 0.02 }, each.rank),
      );
    };
    fill(this.layers.heat, placed.filter((each) => each.weight > FAINTEST_HEAT).map(square));
    fill(this.layers.marks, placed.filter((each) => each.rank).map(rank));
  }
}

export function legend({ wording, markers, tokens, cards, floor }) {
  const model = { owner: 0, label: "", hp: 3, injuries: 0 };
  const cell = (...pieces) =>
    art.icon(svg("g.side-0", svg("rect.reach", { x: -0.5, y: -0.5, width: 1, height: 1 }), pieces));
  const flag = markers.find((marker) => marker.kind === "objective");
  const kinds = [
    ...markers.map(({ kind }) => kind),
    ...tokens.map(({ emblem }) => emblem),
    ...cards.flatMap(({ conditions, awards }) => [...conditions, ...awards].map(({ kind }) => kind)),
  ];
  const entries = [
    ...[...new Set(kinds.filter(isEmblem).sort())].map((kind) => [
      sentence(kind),
      art.icon(shape(kind)),
    ]),
    ...wording.terrain.map(([symbols, name]) => [sentence(name), art.sample(symbols)]),
    [flag && "Objective", art.icon(art.marker({ kind: "objective", x: 0, y: 0 }))],
    [wording.leader, art.icon(art.figure({ ...model, leader: true }, { bare: true }))],
    ["Has acted", art.icon(art.figure(model, { spent: true, bare: true }))],
    [wording.doomed, art.icon(art.figure({ ...model, injuries: 3 }, { bare: true }))],
    ...(floor ? floorKey(floor) : []),
    ["In reach", floor ? art.icon(svg("g.side-0", floor.spots ? spot() : lit(SWATCH))) : cell()],
    [!floor && "In cover", cell(SHELTERS.covered())],
    [!floor && "Unseen", cell(SHELTERS.hidden())],
  ];
  return entries.map(([name, picture]) => name && html("li", picture, name));
}
