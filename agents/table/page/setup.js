// Setting a game up: who plays, with which lists and Missions, on which map.

import { get } from "./api.js";
import { emblem, side } from "./art.js";
import { button, checkbox, html, select } from "./dom.js";
import { ListBuilder } from "./list-builder.js";
import { MapEditor } from "./map-editor.js";
import { REAL_DICE, seatPicker, startGame } from "./seats.js";

function missionPicker(missions, seat, colour, { missions: known }) {
  const text = html("small");
  const choose = (title) => {
    missions[seat] = title || null;
    text.textContent =
      known.find(({ name }) => name === title)?.text ?? "Dealt when the game begins.";
  };
  choose(missions[seat]);
  const options = [["", "Random"], ...known.map(({ name }) => [name, name])];
  return [
    html("h3.caption", "Mission"),
    html("div.seat", select(`${colour}'s Mission`, options, missions[seat] ?? "", choose), text),
  ];
}

/** The browser keeps the last set-up of each game, for a rematch. */
const memory = (title) => ({
  recall: () => JSON.parse(localStorage.getItem(`set-up of ${title}`)),
  keep: (wishes) => localStorage.setItem(`set-up of ${title}`, JSON.stringify(wishes)),
});

export const setupScreen = (show) => draw(show);

async function draw(show, repeated) {
  const [{ title, colours, opponents, usual, catalogues, maps }, fresh] = await Promise.all([
    get("setup"),
    get("suggestion"),
  ]);
  const suggested = repeated ?? fresh,
    last = memory(title).recall();
  const seats =
    repeated?.seats ?? colours.map((_, seat) => ({ name: "", agent: seat ? usual : null }));
  const wishes = { seats, missions: suggested.missions, real_dice: repeated?.real_dice ?? false };

  const judged = () => (start.disabled = [...builders, editor].some((part) => part?.problem));
  const builders = catalogues.map(
    (catalogue, seat) => catalogue && new ListBuilder(seat, colours[seat], catalogue, judged),
  );
  const editor = suggested.terrain && new MapEditor(maps, judged);
  const start = button(
    "Start the game",
    async () => {
      const lists = suggested.lists && builders.map((builder) => builder.text.value);
      start.disabled = true;
      const chosen = { ...wishes, lists, terrain: editor?.rows };
      const id = await startGame(chosen).finally(judged);
      if (!id) return;
      memory(title).keep(chosen);
      location.hash = `#/game/${id}`;
    },
    { class: "primary large" },
  );
  await Promise.all([
    ...builders.map((builder, seat) => builder?.read(suggested.lists[seat])),
    editor?.load(suggested.terrain),
  ]);

  const sideCard = (colour, seat) =>
    html(
      `section.panel.side.${side(seat)}`,
      html("header", emblem(seat), html("h2", colour)),
      seatPicker(seats[seat], colour, opponents),
      wishes.missions && missionPicker(wishes.missions, seat, colour, catalogues[seat]),
      builders[seat]?.element,
    );
  document.title = `New game · ${title}`;
  show(
    html(
      "div.setup",
      html(
        "header.bar",
        html("a.brand", { href: "#/" }, html("img", { src: "icon.svg", alt: "" }), "Home"),
        html("h1", "New game"),
        html(
          "div.row.end",
          last?.seats.length === colours.length && button("As last time", () => draw(show, last)),
          checkbox(REAL_DICE, wishes.real_dice, (checked) => (wishes.real_dice = checked)),
          start,
        ),
      ),
      html("main", colours.map(sideCard), editor?.element),
    ),
  );
}
