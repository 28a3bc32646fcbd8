// Each side's standing and unit cards, and the objectives.

import * as art from "./art.js";
import { html, range } from "./dom.js";

const MOST_PIPS = 12;

function wounds({ hp, injuries }) {
  const label = `${injuries} of ${hp} Injuries`;
  const pips =
    hp <= MOST_PIPS && range(hp).map((pip) => html(`i.${pip < hp - injuries ? "" : "lost"}`));
  return html("span.wounds", { role: "img", "aria-label": label, title: label }, pips || label);
}

function status(card, token) {
  if (art.isDoomed(card)) return html("span.tag.doomed", "Doomed");
  return !token && html("span.tag", "To deploy");
}

export const terms = (entries) =>
  entries.map(({ name, text }) => html("p.term", html("b", name), " ", text));

/** All that there is to know about a model. */
export function details(card) {
  return [
    html("h4", card.name),
    html(
      "p",
      [card.profile, `${card.injuries} of ${card.hp} Injuries`].filter(Boolean).join(" · "),
    ),
    card.abilities && html("p.muted", card.abilities),
    terms(card.equipment),
  ];
}

function unit(card, frame, point) {
  const token = frame.tokens.find((each) => each.id === card.id);
  const spent =
    Boolean(token) && !token.ready && !token.active && frame.tokens.some((each) => each.ready);
  const show = (event) => point(card, event.currentTarget),
    hide = () => point(null);
  return html(
    `li.card.${token?.active ? "active" : ""}`,
    { tabindex: 0, onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide },
    art.icon(art.figure({ ...card, carrying: token?.carrying }, { spent, bare: true })),
    html(
      "div",
      html("div.title", html("b", card.name), status(card, token), wounds(card)),
      html(
        "small",
        [card.profile, ...card.equipment.map((each) => each.name)].filter(Boolean).join(" · "),
      ),
    ),
  );
}

/** `point(card, element)` is called as a card is pointed at, and with null as it is left. */
export function sides(frame, names, point) {
  return frame.panels.map((panel, seat) =>
    html(
      `section.panel.side.${art.side(seat)}.${panel.deciding ? "deciding" : ""}`,
      html(
        "header",
        art.emblem(seat),
        html("h3", names[seat] ?? panel.name),
        html("span.score", html("small", "Score"), panel.score),
      ),
      panel.lines.map((line) => html("p.line", line)),
      html(
        "ul",
        frame.cards.filter((card) => card.owner === seat).map((card) => unit(card, frame, point)),
      ),
    ),
  );
}

export function objectives(frame) {
  return (
    frame.objectives.length > 0 &&
    html("section.panel.objectives", html("h3.caption", "Objectives"), terms(frame.objectives))
  );
}
