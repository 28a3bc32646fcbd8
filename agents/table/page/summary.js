// The end of a game: how the dice fell, the costliest decisions, and the record.

import { emblem } from "./art.js";
import { button, html, ordinal } from "./dom.js";

const UNCOSTED = "Decisions are costed only in a game that has a trained champion.";

const SCALES = { 1: "A win is 100 points", 2: "A win is 100 points, and a draw 50" }; // by sides

const points = (swing) => `${swing < -0.005 ? "−" : "+"}${Math.abs(Math.round(100 * swing))}`;

/** Two sides are columns. More would not fit, so then each is a row. */
function luckTable({ luck }, names, visit) {
  const step = names.length > 2 ? "#" : "Step ";
  const roll = (found) =>
    found
      ? button(`${step}${found[0]} (${points(found[1])})`, () => visit(found[0]), {
          class: "link",
        })
      : "–";
  const tally = ({ actual, expected }) => [
    html("b", actual),
    html("small", ` (${expected.toFixed(1)})`),
  ];
  const titles = [
    ...luck[0].tallies.map(({ title }) => title),
    ...["Points from dice", "Luckiest", "Unluckiest"],
  ];
  const bySide = [
    ["", ...titles],
    ...luck.map(({ tallies, swing, best, worst }, seat) => [
      html("span", { title: names[seat] }, emblem(seat), names.length <= 2 && names[seat]),
      ...tallies.map(tally),
      html("b", points(swing)),
      roll(best),
      roll(worst),
    ]),
  ];
  const rows = names.length > 2 ? bySide : bySide[0].map((_, at) => bySide.map((row) => row[at]));
  const cell = (content, row, column) =>
    row && column ? html("td", content) : html("th", { scope: row ? "row" : "col" }, content);
  return html(
    `table.${names.length > 2 ? "crowded" : ""}`,
    rows.map((cells, row) =>
      html(
        "tr",
        cells.map((content, column) => cell(content, row, column)),
      ),
    ),
  );
}

/** Two sides need none: the prompt says who has won. */
export function podium({ sideNames: names, places, frame }) {
  if (names.length <= 2) return null;
  const order = [...names.keys()].sort((a, b) => places[a] - places[b]);
  const entry = (seat) =>
    html(
      "li.title",
      html("b", ordinal(places[seat])),
      emblem(seat),
      names[seat],
      html("span.figure", frame.panels[seat]?.score),
    );
  return [html("h3.caption", "Finishing places"), html("ol.places", order.map(entry))];
}

function mistake({ number, player, text, better, cost }, { sides }, study) {
  return html(
    "li",
    button(
      [
        html("div.title", emblem(sides[player]), html("b", text), html("span.cost", points(-cost))),
        html("small", `Step ${number}. Better: ${better}.`),
      ],
      () => study(number),
      { class: "plain" },
    ),
  );
}

/** `visit(number)` shows a step's result, and `study(number)` the choice that it was. */
export function summary(found, view, { visit, study }) {
  const names = view.sideNames,
    scale = SCALES[names.length] ?? "First place is 100 points";
  return [
    podium(view),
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
          found.mistakes.map((each) => mistake(each, view, study)),
        )
      : html("p", found.foresees ? "No decision was clearly costly." : UNCOSTED),
    html("small", `${scale}. Estimates are by ${found.by}.`),
  ];
}
