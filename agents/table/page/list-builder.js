// Building or pasting one side's list. The server judges it after every change.

import { newestOnly } from "./api.js";
import { button, fill, html, range, select, sentence } from "./dom.js";

const written = ({ type, loadout, extra }) =>
  [type, [loadout, extra].filter(Boolean).join(" + ")].filter(Boolean).join(": ");

export class ListBuilder {
  constructor(routes, seat, colour, catalogue, onjudged) {
    Object.assign(this, { routes, seat, colour, catalogue, onjudged });
    Object.assign(this, { picks: [], newest: newestOnly() });
    this.points = html("div.points", { hidden: catalogue.points === null });
    this.rows = html("ol.picks");
    this.verdict = html("p.verdict", { role: "status" });
    this.text = html("textarea", {
      rows: 3,
      spellcheck: "false",
      maxlength: 10_000,
      "aria-label": `${colour}'s list as text`,
      oninput: () => this.read(this.text.value, true),
    });
    const ready = catalogue.lists.map(({ name, text }) =>
      button(sentence(name.replaceAll("-", " ")), () => this.read(text), { class: "chip" }),
    );
    const random = async () =>
      this.read((await routes.get("suggestion", { fresh: true })).lists[seat]);
    this.element = html(
      "div.list-builder",
      html("h3.caption", "List"),
      html(
        "div.row",
        button("Random", random, { class: "chip", "aria-label": `A random list for ${colour}` }),
        ready,
      ),
      this.rows,
      this.points,
      this.verdict,
      html("label", html("small", "Or paste a list, or the text of a list file"), this.text),
    );
  }

  /** Text that is being typed is left as it is. */
  async read(text, typing = false) {
    const draft = await this.judge(text);
    if (!typing) this.text.value = draft.line;
    if (draft.picks.length > 0) this.picks = draft.picks;
    this.draw();
  }

  async judge(text) {
    const draft = await this.newest(this.routes.post("draft", { seat: this.seat, text }));
    this.problem = draft.problem;
    this.verdict.textContent = draft.problem
      ? `✗ ${sentence(draft.problem)}`
      : "✓ This list is legal.";
    this.verdict.classList.toggle("bad", Boolean(draft.problem));
    this.tally(draft.points);
    this.onjudged();
    return draft;
  }

  tally(used) {
    const limit = this.catalogue.points;
    this.points.classList.toggle("bad", used > limit);
    fill(
      this.points,
      html("progress", { max: limit, value: used ?? 0, "aria-label": `${this.colour}'s points` }),
      html("b", `${used ?? "–"} of ${limit} points`),
    );
  }

  change(index, changes) {
    const focused =
      [...this.rows.querySelectorAll("select")].includes(document.activeElement) &&
      document.activeElement.ariaLabel;
    if (changes.extra) this.picks.forEach((pick) => (pick.extra = "")); // it changes hands
    this.picks[Math.min(index, this.picks.length)] = { ...this.picks[index], ...changes };
    this.picks = this.picks.filter((pick) => pick.type);
    this.text.value = this.picks.map(written).join("; ").toLowerCase();
    this.draw();
    [...this.rows.querySelectorAll("select")].find((each) => each.ariaLabel === focused)?.focus();
    return this.judge(this.text.value);
  }

  /** A list of no fixed size ends with an empty row, in which to add a unit. */
  draw() {
    const count = Math.max(this.catalogue.size ?? this.picks.length + 1, this.picks.length);
    fill(
      this.rows,
      range(count).map((index) => this.row(index)),
    );
  }

  row(index) {
    const { size, units, items, extras, extra_title: extraTitle } = this.catalogue;
    const pick = { type: "", loadout: "", extra: "", ...this.picks[index] },
      label = `${this.colour}'s unit ${index + 1}`;
    const typeOf = (name) => units.find((each) => each.name === name),
      unit = typeOf(pick.type);
    const named = (names) => names.map((name) => [name, name]);
    const retype = (type) => this.change(index, { type, loadout: typeOf(type)?.loadouts[0] ?? "" });
    const held = [...items, ...extras].filter(({ name }) =>
      [...(unit?.carries ?? []), ...pick.loadout.split(" + "), pick.extra].includes(name),
    );
    const priced = (text, cost) => (cost ? `${text} (${cost})` : text);
    const types = units.map(({ name, costs, faction }) => [
      name,
      name === pick.type ? name : priced(name, costs[0]),
      faction,
    ]);
    const loadouts = (unit?.loadouts ?? []).map((name, at) => {
      const more = unit.costs[at] - unit.costs[0];
      return [name, priced(name || "Nothing added", more && `+${more}`)];
    });
    const cost = unit?.costs[Math.max(unit.loadouts.indexOf(pick.loadout), 0)];
    return html(
      "li",
      html(
        "div.row",
        select(label, [["", size || unit ? "No unit" : "Add a unit"], ...types], pick.type, retype),
        loadouts.length > 0 &&
          select(`${label}: equipment`, loadouts, pick.loadout, (loadout) =>
            this.change(index, { loadout }),
          ),
        unit &&
          extras.length > 0 &&
          select(
            `${label}: ${extraTitle}`,
            [["", `No ${extraTitle}`], ...named(extras.map((each) => each.name))],
            pick.extra,
            (extra) => this.change(index, { extra }),
          ),
        cost > 0 && html("b.price", cost),
        unit &&
          !size &&
          button("✕", () => retype(""), { class: "quiet", "aria-label": `Remove ${label}` }),
      ),
      unit &&
        html(
          "small",
          unit.text,
          held.map(({ name, text }) => [size ? " " : "\n", html("b", name), `: ${text}`]),
        ),
    );
  }
}
