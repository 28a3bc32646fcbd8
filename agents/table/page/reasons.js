// Why an agent chose as it did, or would.

import { button, html, percent } from "./dom.js";

const VALUE_SHARPNESS = 4;

/** Adds each alternative's heat, from 0 to 1, and numbers those that are listed. */
export function weighed({ alternatives, action }) {
  const chances = alternatives.map((each) => each.probability),
    values = alternatives.map((each) => each.value ?? 0);
  const likeliest = Math.max(...chances),
    least = Math.min(...values),
    span = Math.max(...values) - least || 1;
  return alternatives.map((each, index) => ({
    ...each,
    chosen: each.action === action,
    rank: each.listed && index + 1,
    weight: likeliest
      ? Math.cbrt(each.probability / likeliest)
      : ((values[index] - least) / span) ** VALUE_SHARPNESS,
  }));
}

/** With `choose`, each alternative is a button that plays it. */
export function reasonList(reasons, choose) {
  const listed = weighed(reasons).filter((each) => each.rank);
  const has = (measure) => listed.some((each) => each[measure] !== null);
  const row = (each) => {
    const cells = [
      html(`span.rank.${each.chosen ? "chosen" : ""}`, each.rank),
      html(
        "span.words",
        each.description,
        each.action === reasons.played && html("span.tag", "Played"),
      ),
      has("probability") && html("span.figure", percent(each.probability)),
      has("value") && html("span.figure", each.value === null ? "" : each.value.toFixed(2)),
    ];
    return html(
      "li",
      choose
        ? button(cells, (event) => choose(each.action, event), { class: "plain" })
        : html("div", cells),
    );
  };
  const measures = [
    has("probability") && "how strongly it leans to each",
    has("value") && "what it makes of each, where higher is better",
  ];
  return html(
    "div.reasons",
    html("h3.caption", `As ${reasons.by} sees it`),
    html("ol", listed.map(row)),
    html(
      "small",
      `The filled number is its choice. ${has("probability") || has("value") ? `Figures: ${measures.filter(Boolean).join("; ")}.` : ""}`,
    ),
  );
}
