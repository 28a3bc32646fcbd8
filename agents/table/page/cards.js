// Each side's standing and unit cards, and the objectives.

import * as art from "./art.js";
import { html, ordinal, range } from "./dom.js";
import { badges } from "./emblems.js";

const MOST_PIPS = 12;

const hurt = ({ hp, injuries }, { harm }) => hp > 0 && `${injuries} of ${hp} ${harm}`;

/** A pip for each point of health or, in a unit of several, for each model. */
function wounds(card, wording) {
  const { hp, injuries, models } = card,
    label = hurt(card, wording);
  if (!label) return null;
  const pips =
    models.length > 0
      ? models.map((model) => html(`i.model.${model.injuries ? "hurt" : ""}`))
      : range(hp).map((pip) => html(`i.${pip < hp - injuries ? "" : "lost"}`));
  const attributes = { role: "img", "aria-label": label, title: label };
  return html("span.wounds", attributes, pips.length <= MOST_PIPS ? pips : label);
}

function status(card, token, { doomed }) {
  if (!token) return html("span.tag", card.absence);
  return doomed && art.isDoomed(card) && html("span.tag.doomed", doomed);
}

export const terms = (entries) =>
  entries.map(({ name, text }) => html("p.term", html("b", name), " ", text));

/** Models that differ only in name and in harm suffered. */
const kinds = ({ models }) =>
  Object.values(
    Object.groupBy(models, (each) => JSON.stringify([each.profile, each.abilities, each.equipment])),
  );

function kind(models, wording) {
  const [first] = models,
    name = models.length > 1 ? `${first.name} and ${models.length - 1} more` : first.name;
  return html(
    "div.kind",
    html("p", html("b", name), " ", first.profile),
    models.map((each) => each.injuries > 0 && html("p.hurt", `${each.name}: ${hurt(each, wording)}`)),
    first.abilities && html("p.muted", first.abilities),
    terms(first.equipment),
  );
}

/** All that there is to know about a model or a unit. */
export function details(card, wording) {
  const facts = [card.profile, hurt(card, wording), ...card.conditions.map(({ name }) => name)];
  return [
    html("h4", card.name),
    html("p", facts.filter(Boolean).join(" · ")),
    card.abilities && html("p.muted", card.abilities),
    terms(card.equipment),
    terms(card.powers),
    kinds(card).map((models) => kind(models, wording)),
  ];
}

/** Who plays one of a team's seats, unless it is a person without a name. */
function player({ seat }, { seats, names, titles }) {
  if (seat === null) return null;
  const name = seats[seat]?.name || seats[seat]?.agent || names[seat];
  return name !== titles[seat] && html("span.tag.player", { title: name }, name);
}

function unit(card, frame, view, { point, offer, choose }) {
  const token = frame.tokens.find((each) => each.id === card.id);
  const spent =
    Boolean(token) && !token.ready && !token.active && frame.tokens.some((each) => each.ready);
  const show = (event) => point(card, event.currentTarget),
    hide = () => point(null);
  const action = offer(card),
    gear = [card, ...card.models].flatMap((each) => each.equipment.map(({ name }) => name));
  const { carrying, emblem, tint } = token ?? {};
  const tag = status(card, token, frame.wording);
  const choice = action && {
    role: "button",
    "aria-label": action.text,
    onclick: (event) => choose(action, event),
    onkeydown: (event) => ["Enter", " "].includes(event.key) && choose(action, event),
  };
  return html(
    `li.card.${token?.active ? "active" : ""}.${action ? "offered" : ""}.${token ? "" : "away"}`,
    {
      tabindex: 0,
      ...{ onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide },
      ...choice,
    },
    art.icon(art.figure({ ...card, carrying, emblem, tint }, { spent, bare: true })),
    html(
      "div",
      html(
        "div.title",
        html("b", card.name),
        player(card, view),
        token && tag,
        badges([...card.conditions, ...card.awards]),
        wounds(card, frame.wording),
      ),
      html(
        "small",
        !token && [tag, " "],
        [card.profile, ...(card.models.length > 0 ? new Set(gear) : gear)]
          .filter(Boolean)
          .join(" · "),
      ),
    ),
  );
}

/**
 * `hands.point(card, element)` follows the pointer, with null as a card is left. `hands.offer(card)`
 * is the action on a card, if any, and `hands.choose(action, event)` takes it.
 */
export function standing(side, frame, view, hands, folds) {
  const panel = frame.panels[side] ?? frame.foe,
    place = view.places?.length > 2 && frame.player === null && view.places[side];
  const cards = frame.cards.filter((card) => card.owner === side);
  const open = folds.get(side) ?? (frame.panels.length <= 2 || side === view.sides[frame.player]);
  return html(
    `details.panel.side.${art.side(side)}.${panel.deciding ? "deciding" : ""}`,
    { open },
    html(
      "summary",
      { onclick: (event) => folds.set(side, !event.currentTarget.parentNode.open) },
      art.emblem(side),
      html("h3", view.sideNames[side] ?? panel.name),
      place && html("span.tag", ordinal(place)),
      panel.score !== null && html("span.score", html("small", frame.wording.score), panel.score),
    ),
    badges(panel.badges),
    panel.lines.map((line) => html("p.line", line)),
    html(
      "ul",
      cards.map((card) => unit(card, frame, view, hands)),
    ),
  );
}

export function objectives(frame) {
  return (
    frame.objectives.length > 0 &&
    html("section.panel.objectives", html("h3.caption", "To win"), terms(frame.objectives))
  );
}
