// Pointing at the board, at a choice or at a card: what it shows, and what a click then does.

import { newestOnly } from "./api.js";
import { unitOf } from "./board.js";
import { details, terms } from "./cards.js";
import { html, sentence, toast } from "./dom.js";
import { areaAt } from "./rooms.js";
import { ROOM, Tooltip, previewed } from "./tooltip.js";

const CLEARANCE = 3; // cells between the cursor and a tooltip that must lie over a large board
const FINGER = 30; // pixels; a tap on a large board zooms until a cell is this wide

export class Pointer {
  constructor(screen) {
    Object.assign(this, {
      screen,
      tooltip: new Tooltip(),
      newest: newestOnly(),
      answers: new Map(),
    });
  }

  get board() {
    return this.screen.board;
  }

  /** Forget the last position's answers, and look again at whatever is under the cursor. */
  refresh() {
    this.answers.clear();
    if (this.board.grid.touched) this.board.grid.moveTo(null);
    this.atCell(this.board.grid.cell);
  }

  ask(route, query) {
    const key = JSON.stringify([route, query]);
    if (!this.answers.has(key)) this.answers.set(key, this.screen.session.get(route, query));
    return this.newest(this.answers.get(key));
  }

  actionOn(id) {
    return this.screen.offered.find((each) => !each.point && [each.token, ...each.others].includes(id));
  }

  card(id) {
    return this.board.frame.cards.find((card) => card.id === id);
  }

  /** A marker may lie under a model, and then the model comes first. Both have buttons. */
  actionAt(cell) {
    const { offered } = this.screen,
      token = this.board.tokenAt(cell);
    return (
      (token && (this.actionOn(token.id) ?? this.actionOn(unitOf(token)))) ??
      offered.find((each) => each.point && this.board.covers(cell, each.point))
    );
  }

  clear() {
    this.newest(Promise.resolve());
    this.tooltip.hide();
    this.board.preview();
  }

  /** Where a cell's tooltip goes: off the nearer side of the board if there is room, or else by the cell. */
  beside([x, y]) {
    const { grid } = this.board,
      corner = grid.onScreen(x, y),
      far = grid.onScreen(x + 1, y + 1);
    const { view } = grid.lens,
      left = grid.onScreen(Math.max(view.x, 0), 0).x,
      right = grid.onScreen(Math.min(view.x + view.width, grid.width), 0).x;
    if (grid.large) {
      const clear = CLEARANCE * (far.x - corner.x),
        around = { left: corner.x - clear, right: far.x + clear };
      const anchor = innerWidth - right > ROOM ? { left: -Infinity, right } : around;
      return [{ ...anchor, top: corner.y, bottom: far.y }, corner.x < (left + right) / 2];
    }
    const across =
      Math.max(left, innerWidth - right) > ROOM
        ? { left, right }
        : { left: corner.x, right: far.x };
    return [{ ...across, top: corner.y, bottom: far.y }, x < grid.width / 2];
  }

  atCell(cell) {
    const action = cell && this.actionAt(cell),
      token = cell && this.board.tokenAt(cell);
    if (action) return this.atAction(action, ...this.beside(cell), token);
    if (token)
      return this.atCard(this.card(unitOf(token)) ?? this.card(token.id), ...this.beside(cell), token);
    this.clear();
    const point = cell && this.board.focusOf(cell),
      area = point && areaAt(this.board.frame.floor, point);
    if (!area) return;
    this.tooltip.show([html("h4", sentence(area.name)), this.contents(point)], ...this.beside(cell));
  }

  /** The markers in the area that a point is in. */
  contents(point) {
    const { floor, markers } = this.board.frame,
      area = areaAt(floor, point);
    return area && terms(markers.filter(({ x, y }) => areaAt(floor, [x, y]) === area));
  }

  /** `token` is a piece under the cursor, in the area that the action picks. */
  async atAction(action, anchor, leftward, token) {
    const preview = await this.ask("preview", {
      version: this.screen.session.view.version,
      action: action.action,
    });
    if (!preview) return;
    const mover = preview.viewpoint && this.board.frame.tokens.find((token) => token.active);
    const alone = mover ? [{ ...mover, x: preview.viewpoint[0], y: preview.viewpoint[1] }] : [];
    this.board.preview(preview, preview.formation.length > 0 ? preview.formation : alone);
    const card = !action.point && preview.chances.length === 0 && this.card(action.token);
    const inside = token && this.board.wholeArea(action.point ?? []) && this.card(token.id);
    const again =
      this.board.grid.touched && this.board.grid.cell && html("p.again", "Tap again to confirm.");
    this.tooltip.show(
      [
        previewed(preview),
        card && details(card, this.board.frame.wording).slice(1),
        inside && html("div.kind", details(inside, this.board.frame.wording)),
        action.point && this.contents(action.point),
        again,
      ],
      anchor,
      leftward,
    );
  }

  /** The field of view is that of the model pointed at, or else of its unit's first. */
  async atCard(card, anchor, leftward, token = card && this.board.token(card.id)) {
    this.clear();
    if (!card) return;
    this.tooltip.show(details(card, this.board.frame.wording), anchor, leftward);
    if (!token) return;
    const field = await this.ask(`frames/${this.board.frame.number}/field`, {
      x: token.x,
      y: token.y,
    });
    this.board.preview({ field: field.length > 0 ? field : null });
  }

  /** An action on any of several pieces goes on to ask where, which the click has said already. */
  async take(action, cell, event) {
    const { screen } = this,
      steps = screen.view.steps.length;
    await screen.choose(action.action, event);
    if (action.others.length === 0 || screen.view.steps.length !== steps + 1) return;
    if (screen.view.steps.at(-1).events.length > 0) return;
    const place = screen.offered.find(({ point }) => point && this.board.covers(cell, point));
    if (place) await screen.choose(place.action, event);
  }

  /** A finger cannot hover, so its first tap only points. */
  press(cell, event) {
    const { grid } = this.board,
      action = this.actionAt(cell);
    const again = grid.cell && action && action === this.actionAt(grid.cell);
    if (grid.touched && !again) {
      if (grid.large && action && grid.lens.zoom === 1 && grid.lens.scale < FINGER)
        grid.lens.magnify(FINGER / grid.lens.scale, event);
      return grid.moveTo(cell);
    }
    if (action) return this.take(action, cell, grid.touched ? {} : event);
    toast(
      this.screen.whyNot(event) ?? `That is not one of your choices. ${this.board.frame.prompt}`,
    );
  }
}
