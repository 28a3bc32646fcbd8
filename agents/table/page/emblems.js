// Emblems, whose shapes the server shares with its pictures, and badges made of them.

import { get } from "./api.js";
import { html, svg } from "./dom.js";

let shapes = { kinds: {}, letters: {} };

export async function loadEmblems() {
  if (Object.keys(shapes.kinds).length === 0) shapes = await get("emblems");
}

export const isEmblem = (kind) => Object.hasOwn(shapes.kinds, kind);
export const tinted = (tint) => (/^[a-z]+$/.test(tint) ? `tint-${tint}` : "");

/** Drawn about the origin. Its tint's letter follows the label. */
export function shape(kind, tint, label) {
  const { layers, tint: usual } = shapes.kinds[isEmblem(kind) ? kind : "level"];
  const letters = `${label ?? ""}${shapes.letters[tint] ?? ""}`;
  return svg(
    `g.emblem.${tinted(tint || usual)}`,
    layers.map((points) => svg("path", { d: `M${points.join("L")}Z` })),
    svg(`text.letters-${letters.length}`, { y: 0.02 }, letters),
  );
}

export const badges = (some) =>
  some.length > 0 &&
  html(
    "span.badges",
    some.map(({ kind, name, tint, count }) =>
      svg(
        "svg.icon",
        { viewBox: "-.52 -.52 1.04 1.04", role: "img", "aria-label": name },
        svg("title", name),
        shape(kind, tint, count),
      ),
    ),
  );
