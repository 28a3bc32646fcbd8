// Dice: showing a roll, and asking for real ones.

import { die } from "./art.js";
import { button, html, once, range } from "./dom.js";

const MOST_FACE_BUTTONS = 12;

/** A roll's text ends with its faces, which are drawn instead. */
export function rollLine({ text, dice }) {
  const faces = dice.join(", ");
  const words = text.endsWith(faces) ? text.slice(0, -faces.length) : text;
  return html("span.roll", html("span", words), html("span.dice", dice.map(die)));
}

export const eventLine = (event) =>
  html(
    "li.event",
    { "data-kind": event.kind },
    event.dice.length > 0 ? rollLine(event) : event.text,
  );

/** `submit` is given what was typed, or nothing for the table to roll. */
export function diceForm(roll, submit) {
  const input = html("input", {
    inputmode: "numeric",
    autocomplete: "off",
    required: true,
    "aria-label": roll.text,
    placeholder: `${roll.dice} × D${roll.sides}`,
  });
  const face = (index) =>
    button(die(index + 1), () => (input.value = `${input.value} ${index + 1}`.trim()), {
      class: "face",
      tabindex: -1,
    });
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
  );
}
