// The battlefield: a frame, with what may be chosen, seen or weighed laid over it.

import * as art from "./art.js";
import { fill, html, svg } from "./dom.js";
import { Grid } from "./grid.js";

const LAYERS = [
  "ground",
  "zones",
  "terrain",
  "field",
  "offers",
  "heat",
  "markers",
  "trail",
  "lines",
  "tokens",
  "underfoot",
  "marks",
  "effects",
];
const FAINTEST_HEAT = 0.02;

export const cellOf = ([x, y]) => [Math.floor(x), Math.floor(y)];

const SHELTERS = {
  covered: () => svg("path.shelter", { d: "M-.17-.19H.17V.02Q.17.16 0 .23-.17.16-.17.02Z" }),
  hidden: () => svg("circle.unseen", { r: 0.13 }),
};

export class Board {
  constructor(handlers) {
    this.layers = Object.fromEntries(LAYERS.map((name) => [name, svg(`g.layer-${name}`)]));
    this.grid = new Grid("The battlefield.", Object.values(this.layers), handlers);
    this.element = this.grid.element;
    this.pieces = new Map();
  }

  show(frame) {
    const { rows } = frame.terrain;
    if (String(rows) !== String(this.frame?.terrain.rows)) {
      this.grid.resize(rows[0].length, rows.length);
      fill(this.layers.ground, art.ground(rows));
      fill(this.layers.terrain, art.terrain(rows));
    }
    this.frame = frame;
    fill(this.layers.zones, frame.zones.map(art.zone));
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
  }

  piece(token, begun) {
    const spent = begun && !token.ready && !token.active;
    return svg(
      "g.token",
      { ...art.at(token.x, token.y), "data-token": token.id },
      token.active && art.brackets(),
      art.figure(token, { spent }),
    );
  }

  token(id) {
    return this.frame.tokens.find((token) => token.id === id);
  }

  tokenAt(cell) {
    return this.frame.tokens.find((token) => String(cellOf([token.x, token.y])) === String(cell));
  }

  /** Where an action or an event is, if it is anywhere. */
  pointOf({ point, token }) {
    const model = this.token(token);
    return point ?? (model && [model.x, model.y]);
  }

  offer(actions, seat) {
    const cells = actions.filter((action) => action.point);
    const reach = cells.map((action) => cellOf(action.point));
    const models = actions.filter((action) => !action.point && this.token(action.token));
    const ring = ({ token }) => {
      const { x, y, owner } = this.token(token);
      return svg(
        `g.${owner === seat ? "pickable" : "target"}`,
        art.at(x, y),
        svg("circle", { r: 0.66 }),
        owner !== seat && svg("path", { d: "M0-.84v.3M0 .84v-.3M-.84 0h.3M.84 0h-.3" }),
      );
    };
    fill(
      this.layers.offers,
      actions.length > 0 &&
        svg(
          `g.${art.side(seat)}`,
          svg("path.reach", { d: art.squares(reach) }),
          svg("path.reach-edge", { d: art.outline(reach) }),
          cells.map(
            ({ point, exposure }) =>
              SHELTERS[exposure] && svg("g", art.at(...point), SHELTERS[exposure]()),
          ),
          models.map(ring),
        ),
    );
    this.grid.home ??=
      actions.length > 0 && this.pointOf(actions[0]) ? cellOf(this.pointOf(actions[0])) : null;
  }

  /** Darken what cannot be seen from somewhere, and draw the lines of sight. */
  preview({ field, sightlines = [], zone } = {}, ghost) {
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
      ghost && svg("g.ghost", art.at(ghost.x, ghost.y), art.figure(ghost)),
    );
  }

  /** Each alternative has a `weight` from 0 to 1, and those that are listed have a `rank`. */
  heat(alternatives) {
    const placed = alternatives.filter((each) => this.pointOf(each));
    const square = (each) => {
      const [x, y] = cellOf(this.pointOf(each)),
        spill = each.point ? 0 : 0.25;
      const size = 1 + 2 * spill;
      return svg("rect.heat", {
        x: x - spill,
        y: y - spill,
        width: size,
        height: size,
        rx: spill,
        opacity: 0.12 + 0.83 * each.weight,
      });
    };
    const rank = (each) => {
      const [x, y] = this.pointOf(each),
        aside = this.tokenAt(cellOf([x, y])) ? 0.5 : 0;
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

export function legend() {
  const model = { owner: 0, label: "", hp: 3, injuries: 0 };
  const cell = (...pieces) =>
    art.icon(svg("g.side-0", svg("rect.reach", { x: -0.5, y: -0.5, width: 1, height: 1 }), pieces));
  const entries = {
    Wall: art.sample(art.WALL),
    "Low cover": art.sample(art.COVER),
    Platform: art.sample("1"),
    Leader: art.icon(art.figure({ ...model, leader: true }, { bare: true })),
    "Has acted": art.icon(art.figure(model, { spent: true, bare: true })),
    Doomed: art.icon(art.figure({ ...model, injuries: 3 }, { bare: true })),
    "In reach": cell(),
    "In cover": cell(SHELTERS.covered()),
    Unseen: cell(SHELTERS.hidden()),
  };
  return html(
    "ul.legend",
    Object.entries(entries).map(([name, picture]) => html("li", picture, name)),
  );
}
