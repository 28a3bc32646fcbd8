// Dice: showing a roll, and asking for real ones.

import { die } from "./art.js";
import { button, html, once, range } from "./dom.js";

const MOST_FACE_BUTTONS = 20,
  FEW_DICE = 6; // more than these are counted as they are typed

/** A roll's text ends with its faces, which are drawn instead. */
export function rollLine({ text, dice, faces }, sides) {
  if (faces.length > 0) return mixedRoll(text.slice(0, text.lastIndexOf(":") + 1), dice, faces);
  const listed = dice.join(", ");
  const words = text.endsWith(listed) ? text.slice(0, -listed.length) : text;
  const drawn = dice.map((face) => die(face, sides));
  return html("span.roll", html("span", words), html("span.dice", drawn));
}

function mixedRoll(words, dice, faces) {
  const named = ({ name, sides, tint }, index) =>
    html("span.dice", html("small", name), die(dice[index], sides, tint));
  return html("span.roll", html("span", words), html("span.roll", faces.map(named)));
}

/** An event without words has been told by an earlier one. */
export const eventLines = (events, sides) =>
  events
    .filter((event) => event.text)
    .map((event) =>
      html(
        "li.event",
        { "data-kind": event.kind },
        event.dice.length > 0 ? rollLine(event, sides) : event.text,
      ),
    );

/** `submit` is given what was typed, or nothing for the table to roll. */
export function diceForm(roll, submit) {
  const input = html("input", {
    inputmode: "numeric",
    autocomplete: "off",
    required: true,
    "aria-label": roll.text,
    placeholder: `${roll.dice} × D${roll.sides}`,
    oninput: () => count(),
  });
  const tally = html("small", { hidden: roll.dice <= FEW_DICE });
  const count = () => {
    const typed = input.value.match(roll.sides > 9 ? /\d+/g : /\d/g) ?? [];
    tally.textContent = `${typed.length} of ${roll.dice} dice`;
  };
  const append = (face) => {
    input.value = `${input.value} ${face}`.trim();
    count();
  };
  const face = (index) =>
    button(
      [die(index + 1, roll.sides, roll.tints[index]), roll.tints[index]],
      () => append(index + 1),
      { class: "face", tabindex: -1 },
    );
  count();
  const send = once((event) => submit(event.type === "submit" ? input.value : ""));
  const onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) send(event);
  };
  if (matchMedia("(pointer: fine)").matches) setTimeout(() => input.focus());
  return html(
    "form.dice-form",
    { onsubmit },
    roll.sides <= MOST_FACE_BUTTONS && html("div.row", range(roll.sides).map(face)),
    html("div.row", input, html("button.primary", "Enter"), button("Roll for me", send)),
    tally,
  );
}
