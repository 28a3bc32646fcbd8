// The game screen. It shows the latest position, or any earlier one that the person looks back at.

import { Stage } from "./animation.js";
import { newestOnly } from "./api.js";
import { FOE } from "./art.js";
import { Board, legend } from "./board.js";
import { objectives, standing } from "./cards.js";
import { DOUBLE_CLICK, confirmed, fill, html, pause, toast } from "./dom.js";
import { loadEmblems } from "./emblems.js";
import { Log } from "./log.js";
import { Pointer } from "./pointer.js";
import { answers, question } from "./prompt.js";
import { weighed } from "./reasons.js";
import { takeOver } from "./seats.js";
import { Session } from "./session.js";
import { podium, summary } from "./summary.js";
import { Timeline } from "./timeline.js";
import { Toolbar } from "./toolbar.js";

const BEAT_MS = 220; // between an agent's decisions
const OWN_SPEED = 2; // people need not watch their own moves for as long

export async function gameScreen(show, signal, id) {
  const screen = new GameScreen(id, signal);
  await loadEmblems();
  await screen.session.visit();
  show(screen.element);
  screen.settle();
  screen.board.element.focus({ preventScroll: true });
}

class GameScreen {
  cursor = null; // the step that is being looked back at
  folds = new Map(); // the sides that the person has opened or closed

  constructor(id, signal) {
    this.signal = signal;
    this.session = new Session(id, (view, before) => this.present(view, before));
    this.pointer = new Pointer(this);
    this.board = new Board({
      point: (cell) => this.pointer.atCell(cell),
      press: (...click) => this.pointer.press(...click),
    });
    this.log = new Log(
      (number) => this.go(number),
      (number) => this.explain(number - 1, "why"),
    );
    this.timeline = new Timeline({
      go: (number) => this.scrub(number),
      toggle: () => this.togglePlayback(),
    });
    this.toolbar = new Toolbar(this);
    this.newest = {
      frame: newestOnly(),
      reasons: newestOnly(),
      estimates: newestOnly(),
      summary: newestOnly(),
    };
    this.build();
    this.stage = new Stage(this.board, this.parts.tray);
    signal.addEventListener("abort", () => this.session.leave());
    addEventListener("pagehide", () => this.session.leave(), { signal });
    addEventListener("scroll", () => this.pointer.tooltip.hide(), { signal });
  }

  build() {
    const parts = (this.parts = {
      sides: html("div.sides"),
      objectives: html("div.aims"),
      foe: html("div"),
      question: html("h2", { "aria-live": "polite" }),
      answers: html("div.answers"),
      tray: html("div.tray", { "aria-hidden": "true" }),
      legend: html("ul.legend"),
      summary: html("section.panel.summary", { hidden: true }),
    });
    this.element = html(
      "div.game",
      this.toolbar.element,
      html(
        "main",
        html(
          "div.middle",
          html("div.table", this.board.element, parts.tray),
          html("div.key", parts.legend, this.board.grid.lens.controls),
          this.timeline.element,
        ),
        html(
          "div.story",
          html("section.panel.prompt", parts.question, parts.answers),
          parts.summary,
          html("section.panel.history", html("h3.caption", "Log"), this.log.element),
        ),
        html("div.standing", parts.sides, parts.objectives, parts.foe),
      ),
      this.pointer.tooltip.element,
    );
  }

  get view() {
    return this.session.view;
  }

  get live() {
    return this.cursor === null;
  }

  get ended() {
    return this.view.awaited === "nobody";
  }

  get watching() {
    return this.view.seats.every((seat) => seat.agent);
  }

  get offered() {
    return this.live && !this.acting && !this.view.elsewhere ? this.view.actions : [];
  }

  get buttons() {
    return this.offered.filter((action) => action.text);
  }

  /** What pointing at a card, and pressing it, do. A finger must be free to look at a model's. */
  get hands() {
    const offer = (card) => {
      const looking = matchMedia("(pointer: coarse)").matches && this.board.token(card.id);
      return !looking && this.pointer.actionOn(card.id);
    };
    return {
      offer,
      choose: (action, event) => this.choose(action.action, event),
      point: (card, element) => {
        const anchor = element?.getBoundingClientRect(),
          action = card && offer(card);
        return action ? this.pointer.atAction(action, anchor) : this.pointer.atCard(card, anchor);
      },
    };
  }

  // Showing

  async present(view, before) {
    const step = view.steps.length === before?.steps.length + 1 && view.steps.at(-1);
    this.dismiss();
    this.log.show(view);
    if (step && this.live) await this.act(step, view.frame);
    if (!step) this.stage.clear();
    if (this.cursor >= view.steps.length) this.cursor = null;
    if (this.live) this.board.show(view.frame);
    this.draw();
    this.review();
  }

  /** Trails last until the other side moves, so that a whole reply can be read afterwards. */
  async act(step, frame) {
    const own = this.live && this.view.seats[step.player]?.agent === null;
    if (own || this.watching || !this.live) this.stage.clear();
    this.acting = true;
    this.draw(frame.number);
    await this.stage.perform(step.events, frame, this.toolbar.speed * (own ? OWN_SPEED : 1));
    this.acting = false;
  }

  draw(latest = this.board.frame.number) {
    const { parts, view } = this,
      { frame } = this.board;
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    this.board.offer(this.offered, view.sides[frame.player]);
    this.board.heat(this.reasons ? weighed(this.reasons) : []);
    fill(parts.question, question(this));
    fill(parts.answers, answers(this));
    const panel = (side) => standing(side, frame, view, this.hands, this.folds);
    fill(parts.sides, [...frame.panels.keys()].map(panel));
    fill(parts.foe, frame.foe && panel(FOE));
    parts.foe.hidden = !frame.foe;
    fill(parts.legend, legend(frame));
    this.element.classList.toggle("large", this.board.grid.large);
    this.element.classList.toggle("wide", this.board.grid.wide);
    fill(parts.objectives, objectives(frame));
    this.timeline.element.hidden = !(this.ended || this.watching || !this.live);
    this.timeline.show(frame.number, view, this.playing);
    this.toolbar.show();
    this.log.mark(latest);
    this.pointer.refresh();
    if (focused && !focused.isConnected) this.board.element.focus({ preventScroll: true });
  }

  /** Fetch the graph if it is showing, and the summary if the game is over. */
  async review() {
    const { version, outcome } = this.view,
      box = this.parts.summary;
    box.hidden = !outcome;
    if (!this.timeline.element.hidden && this.plotted !== version) {
      this.plotted = version;
      this.timeline.plot(await this.newest.estimates(this.session.get("estimates")));
      this.timeline.show(this.board.frame.number, this.view, this.playing);
    }
    if (outcome && this.summed !== version) {
      this.summed = version;
      fill(box, podium(this.view), html("span.thinking", "Reviewing the game"));
      const found = await this.newest.summary(this.session.get("summary"));
      fill(
        box,
        summary(found, this.view, {
          visit: (number) => this.go(number),
          study: (number) => this.explain(number - 1, "hint"),
        }),
      );
      this.log.mark(this.board.frame.number);
    }
  }

  dismiss() {
    this.newest.reasons(Promise.resolve());
    this.reasons = this.asking = null;
  }

  // Playing

  /** Why a click can do nothing just now, if it cannot. */
  whyNot(event) {
    if (event.detail > 1 || event.repeat) return DOUBLE_CLICK;
    if (this.view.elsewhere)
      return "This game is being played in another tab, so nothing was changed.";
    if (this.ended) return "This is a review. Use Take over to play on from here.";
    if (!this.live) return "You are looking at an earlier step. Go back to the game to play.";
    if (this.view.awaited === "agent") return "It is the AI's turn.";
    if (this.session.busy) return "The last move is still being played.";
    return this.view.awaited === "dice" ? "The game is waiting for dice." : null;
  }

  async choose(action, event) {
    const refusal = this.whyNot(event);
    return refusal ? toast(refusal) : this.change("choose", { action });
  }

  async change(route, body) {
    await this.session.change(route, body).finally(() => this.settle());
  }

  /** Let the agents play for as long as it is their turn, and somebody is watching. */
  async settle() {
    this.log.mark(this.board.frame.number);
    if (this.settling) return;
    this.settling = true;
    const due = () =>
      this.view.awaited === "agent" &&
      this.live &&
      !(
        this.paused ||
        this.failure ||
        this.view.elsewhere ||
        this.signal.aborted ||
        this.session.busy
      );
    try {
      while (due())
        await Promise.all([this.session.change("think"), pause(BEAT_MS / this.toolbar.speed)]);
    } catch (error) {
      this.failure = this.view.elsewhere ? null : error.message;
      this.draw();
    } finally {
      this.settling = false;
    }
  }

  pause() {
    this.paused = true;
    if (!this.acting) this.draw();
  }

  resume() {
    this.paused = this.failure = null;
    this.draw();
    this.settle();
  }

  async undo() {
    this.paused = this.watching;
    this.cursor = this.failure = null;
    await this.change("undo");
  }

  async concede() {
    const others = this.view.sideNames.length > 2 ? ", and ends the game for everyone" : "";
    if (await confirmed("Concede the game?", `It counts as a loss${others}.`, "Concede"))
      await this.change("concede");
  }

  async reclaim() {
    await this.session.visit(true);
    this.settle();
  }

  async takeOver() {
    const id = await takeOver(this.view, this.board.frame, await this.session.get("opponents"));
    if (id) location.hash = `#/game/${id}`;
  }

  // Looking back

  /** Show the table after some steps. The next step is acted out, and any other is jumped to. */
  async go(wanted, acted = false) {
    const last = this.view.steps.length,
      number = Math.max(0, Math.min(wanted, last));
    this.cursor = number;
    const frame = await this.newest.frame(this.session.get(`frames/${number}`));
    this.dismiss();
    this.stage.clear();
    if (acted && number === this.board.frame.number + 1)
      await this.act(this.view.steps[number - 1], frame);
    if (this.cursor !== number) return;
    if (wanted === Infinity && number < this.view.steps.length) return this.go(wanted); // the AI moved
    if (number === this.view.steps.length) this.cursor = null;
    this.board.show(frame);
    this.draw();
    this.review();
    this.settle();
  }

  scrub(number) {
    this.playing = false;
    return this.go(number, !this.acting);
  }

  async togglePlayback() {
    const run = (this.playing = !this.playing && Symbol());
    if (run && this.live) await this.go(0);
    this.timeline.show(this.board.frame.number, this.view, this.playing);
    while (run && this.playing === run && !this.signal.aborted) {
      await Promise.all([
        this.go(this.cursor + 1, true),
        pause((2 * BEAT_MS) / this.toolbar.speed),
      ]);
      if (this.live) await this.scrub(Infinity);
    }
  }

  hint() {
    return this.explain(this.board.frame.number, "hint");
  }

  /** `kind` is "hint" for the strongest AI's view of a position, or "why" for the decider's own. */
  async explain(number, kind) {
    this.playing = false;
    if (number !== this.board.frame.number) await this.go(number);
    this.asking = true;
    this.draw();
    const route = `frames/${number}/${kind}`;
    try {
      this.reasons = await this.newest.reasons(
        kind === "hint" ? this.session.post(route) : this.session.get(route),
      );
    } finally {
      this.asking = false;
      this.draw();
    }
  }
}
