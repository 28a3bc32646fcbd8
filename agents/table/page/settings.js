// A game's own choices before it begins, and the seats of a team.

import { emblem, side } from "./art.js";
import { html, select } from "./dom.js";
import { seatPicker } from "./seats.js";

/** As the server and the address take them. */
export const valuesOf = (settings, changes = {}) =>
  String(
    new URLSearchParams({
      ...Object.fromEntries(Object.entries(settings).map(([key, { value }]) => [key, value])),
      ...changes,
    }),
  );

/** `change(key, value)` follows each choice. A seat of null gives those of the whole game. */
function pickers(settings, seat, change) {
  const picker = ([key, { title, value, choices }]) =>
    html(
      "div.setting",
      html("h3.caption", title),
      select(
        title,
        choices.map(({ name }) => [name, name]),
        value,
        (chosen) => change(key, chosen),
      ),
      html("small", choices.find(({ name }) => name === value)?.text),
    );
  return Object.entries(settings)
    .filter(([, setting]) => setting.seat === seat)
    .map(picker);
}

export function gameSettings({ settings }, change) {
  const some = pickers(settings, null, change);
  return some.length > 0 && html("section.panel.settings", some);
}

export function teamCards({ colours, sides, roles, settings, opponents }, seats, change) {
  const member = (seat) =>
    html(
      "div.member",
      pickers(settings, seat, change),
      seatPicker(seats[seat], roles[seat], opponents),
    );
  return colours.map((colour, team) =>
    html(
      `section.panel.side.${side(team)}`,
      html("header", emblem(team), html("h2", colour)),
      [...sides.keys()].filter((seat) => sides[seat] === team).map(member),
    ),
  );
}
