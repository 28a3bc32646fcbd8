// Acting out a step's events on the board, before the next frame replaces it.

import * as art from "./art.js";
import { rollLine } from "./dice.js";
import { fill, html, pause, svg } from "./dom.js";
import { areaAt } from "./rooms.js";

const MOVE_MS = 420,
  BLOW_MS = 330,
  NOTE_MS = 900,
  DICE_MS = 450;
const MOVEMENTS = ["move", "place"],
  FATES = ["injury", "heal", "slain"];
const calm = matchMedia("(prefers-reduced-motion: reduce)");

const translate = ([x, y]) => ({ transform: `translate(${x}px, ${y}px)` });

export class Stage {
  constructor(board, tray) {
    Object.assign(this, { board, tray });
  }

  clear() {
    fill(this.board.layers.trail);
    fill(this.tray);
  }

  /** `speed` is 1 for the usual pace. At Infinity, only the trails and the dice are shown. */
  async perform(events, next, speed) {
    this.speed = calm.matches ? Infinity : speed;
    this.next = next;
    this.points = new Map(this.board.frame.tokens.map((token) => [token.id, [token.x, token.y]]));
    this.rolls = [];
    for (const run of this.runs(events)) {
      const stagger = MOVEMENTS.includes(run[0].kind) ? 0 : BLOW_MS / run.length / this.speed;
      await Promise.all(
        run.map(async (event, index) => {
          if (stagger * index) await pause(stagger * index);
          return this[`on_${event.kind}`]?.(event);
        }),
      );
    }
  }

  /** Events in a row that move one unit, or befall it, are acted out together. */
  runs(events) {
    const tokens = [...this.board.frame.tokens, ...this.next.tokens];
    const key = ({ kind, place }) => {
      const unit = tokens.find((token) => token.id === place.token)?.unit;
      const sort = [MOVEMENTS, FATES].findIndex((kinds) => kinds.includes(kind));
      return unit != null && sort >= 0 ? `${sort} ${unit}` : NaN;
    };
    const runs = [];
    for (const event of events) {
      if (runs.length > 0 && key(event) === key(runs.at(-1)[0])) runs.at(-1).push(event);
      else runs.push([event]);
    }
    return runs;
  }

  run(element, keyframes, ms, options = {}) {
    const animation = element.animate(keyframes, {
      duration: ms / this.speed,
      easing: "ease-in-out",
      ...options,
    });
    return Promise.race([animation.finished, pause(ms / this.speed)]).catch(() => {}); // a hidden tab draws nothing
  }

  /** Something that shows for a moment. */
  flash(element, keyframes, ms) {
    this.board.layers.effects.append(element);
    return this.run(element, keyframes, ms).then(() => element.remove());
  }

  note(token, text, kind) {
    const point = this.points.get(token);
    if (!point) return;
    const [x, y] = point,
      rise = [
        { ...translate([x, y - 0.4]), opacity: 1 },
        { opacity: 1 },
        { ...translate([x, y - 1.4]), opacity: 0 },
      ];
    this.flash(svg(`text.floating.${kind}`, text), rise, NOTE_MS);
    return pause(BLOW_MS / this.speed);
  }

  /** A move to a whole area ends where the next frame has the model, if that is there. */
  landing({ token, point }) {
    const { floor, tokens } = this.next,
      after = tokens.find((each) => each.id === token);
    if (!after || floor?.spots !== false) return point;
    return areaAt(floor, [after.x, after.y]) === areaAt(floor, point) ? [after.x, after.y] : point;
  }

  on_move({ place }) {
    const from = this.points.get(place.token),
      piece = this.board.pieces.get(place.token);
    if (!piece || !place.point) return;
    const to = this.landing(place);
    this.points.set(place.token, to);
    this.board.lift(place.token);
    const colour = art.side(this.board.token(place.token).owner);
    this.board.layers.trail.append(
      svg(
        `g.trail.${colour}`,
        svg("path", { d: `M${from}L${to}` }),
        svg("circle", { cx: from[0], cy: from[1], r: 0.2 }),
      ),
    );
    return this.run(piece, [translate(from), translate(to)], MOVE_MS, {
      fill: "forwards",
    });
  }

  on_place({ place }) {
    const token = this.next.tokens.find((each) => each.id === place.token);
    if (!token || !place.point) return;
    const piece = svg("g.token", art.at(...place.point), art.figure(token));
    this.board.layers.tokens.append(piece);
    this.points.set(token.id, place.point);
    this.board.reveal(place.point);
    return this.run(piece, [{ opacity: 0 }, { opacity: 1 }], BLOW_MS);
  }

  on_attack({ place, target }) {
    const from = this.points.get(place.token),
      to = this.points.get(target);
    if (!from || !to) return;
    this.board.reveal(to);
    const line = svg("path.blow", { d: `M${from}L${to}`, pathLength: 1 });
    return this.flash(
      line,
      [{ strokeDashoffset: 1 }, { strokeDashoffset: 0 }, { strokeDashoffset: -1 }],
      1.5 * BLOW_MS,
    );
  }

  on_smite({ place }) {
    const bolt = svg("path.bolt", {
      ...art.at(...this.points.get(place.token)),
      d: "M.5-3.2-.45-1.5H.1L0 0 .75-2H.2Z",
    });
    return this.flash(
      bolt,
      [{ opacity: 0 }, { opacity: 1 }, { opacity: 0.3 }, { opacity: 1 }],
      1.5 * BLOW_MS,
    );
  }

  on_roll(event) {
    this.rolls.push(event);
    const shown = this.rolls.slice(-2).map((roll) => rollLine(roll, this.next.wording.die));
    fill(this.tray, html("div", shown));
    return pause(DICE_MS / this.speed);
  }

  on_injury = ({ place, amount }) => this.note(place.token, `−${amount ?? ""}`, "hurt");
  on_heal = ({ place, amount }) => this.note(place.token, `+${amount ?? ""}`, "good");
  on_take_relic = ({ place }) => this.note(place.token, "Relic", "good");

  on_slain({ place }) {
    const piece = this.board.pieces.get(place.token);
    return (
      piece && this.run(piece, [{ opacity: 1 }, { opacity: 0 }], BLOW_MS, { fill: "forwards" })
    );
  }
}
