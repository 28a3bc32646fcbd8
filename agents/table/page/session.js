// One game as the server has it. Changes go one at a time, each against the version last seen.

import { Refusal, get, post, tab } from "./api.js";

const STALE = 409;

export class Session {
  /** `present(view, before)` shows a new view, and may take its time to. */
  constructor(id, present) {
    Object.assign(this, { id, present, queue: Promise.resolve(), waiting: 0 });
  }

  path(route) {
    return `games/${encodeURIComponent(this.id)}/${route}`;
  }

  get = (route, query) => get(this.path(route), query);
  post = (route, body, options) => post(this.path(route), body, options);

  get busy() {
    return this.waiting > 0;
  }

  enqueue(work) {
    this.waiting++;
    const done = this.queue.then(work).finally(() => this.waiting--);
    this.queue = done.catch(() => {});
    return done;
  }

  async adopt(view) {
    const before = this.view;
    this.view = view;
    await this.present(view, before);
  }

  visit(insist = false) {
    return this.enqueue(async () => this.adopt(await this.post("visit", { tab, insist })));
  }

  leave() {
    this.post("leave", { tab }, { keepalive: true }).catch(() => {});
  }

  /** If the server has moved on, this catches up with it before passing on the refusal. */
  change(route, body = {}) {
    return this.enqueue(async () => {
      try {
        await this.adopt(await this.post(route, { ...body, tab, version: this.view.version }));
      } catch (error) {
        if (error instanceof Refusal && error.status === STALE)
          await this.adopt(await this.post("visit", { tab }));
        throw error;
      }
    });
  }
}
