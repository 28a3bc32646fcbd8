// The end of a game: how the dice fell, the costliest decisions, and the record.

import { emblem } from "./art.js";
import { button, html } from "./dom.js";

const points = (swing) => `${swing < -0.005 ? "−" : "+"}${Math.abs(Math.round(100 * swing))}`;

function luckTable({ luck }, names, visit) {
  const row = (title, cell) =>
    html(
      "tr",
      html("th", { scope: "row" }, title),
      luck.map((each) => html("td", cell(each))),
    );
  const roll = (found) =>
    found
      ? button(`Step ${found[0]} (${points(found[1])})`, () => visit(found[0]), { class: "link" })
      : "–";
  const tally =
    (index) =>
    ({ tallies }) => [
      html("b", tallies[index].actual),
      html("small", ` (${tallies[index].expected.toFixed(1)})`),
    ];
  return html(
    "table",
    html(
      "tr",
      html("td"),
      names.map((name, seat) => html("th", { scope: "col" }, emblem(seat), name)),
    ),
    luck[0].tallies.map(({ title }, index) => row(title, tally(index))),
    row("Points from dice", ({ swing }) => html("b", points(swing))),
    row("Luckiest", ({ best }) => roll(best)),
    row("Unluckiest", ({ worst }) => roll(worst)),
  );
}

function mistake({ number, player, text, better, cost }, study) {
  return html(
    "li",
    button(
      [
        html("div.title", emblem(player), html("b", text), html("span.cost", points(-cost))),
        html("small", `Step ${number}. Better: ${better}.`),
      ],
      () => study(number),
      { class: "plain" },
    ),
  );
}

/** `visit(number)` shows a step's result, and `study(number)` the choice that it was. */
export function summary(found, names, { visit, study }) {
  return [
    found.record && [
      html("h3.caption", "Your record"),
      html("p.record", found.record, !found.counts && html("small", " This game does not count.")),
    ],
    html("h3.caption", "Luck"),
    luckTable(found, names, visit),
    html("small", "In brackets is what the same actions bring on average."),
    html("h3.caption", "Costliest decisions"),
    found.mistakes.length > 0
      ? html(
          "ol.mistakes",
          found.mistakes.map((each) => mistake(each, study)),
        )
      : html("p", "No decision was clearly costly."),
    html("small", `A win is 100 points, and a draw 50. Estimates are by ${found.by}.`),
  ];
}
