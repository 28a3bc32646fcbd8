// Setting a game up: which game, who plays, with which lists and Missions, on which map.

import { routesFor } from "./api.js";
import { emblem, side } from "./art.js";
import { button, checkbox, html, select, toast } from "./dom.js";
import { ListBuilder } from "./list-builder.js";
import { MapEditor } from "./map-editor.js";
import { REAL_DICE, seatPicker, startGame } from "./seats.js";
import { gameSettings, teamCards, valuesOf } from "./settings.js";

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

const SLOW_START_MS = 2500;
const COMPILING = "The first game of a kind compiles its rules, which takes a minute or two.";

/** The address names the game, so that reloading keeps it. */
function gamePicker({ game, games, counts, colours }) {
  const go = (...choice) => (location.hash = `#/new/${choice.map(encodeURIComponent).join("/")}`);
  const numbers = counts.map((count) => [count, `${count} players`]);
  return [
    games.length > 1 && select("Game", games, game, go),
    counts.length > 1 &&
      select("Number of players", numbers, colours.length, (count) => go(game, count)),
  ];
}

/** After the game, the address has its number of players, or else its settings. */
export function setupScreen(show, signal, game, detail) {
  const details = detail && { [/^\d+$/.test(detail) ? "players" : "settings"]: detail };
  return draw(show, { ...(game && { game: decodeURIComponent(game) }), ...details });
}

/** People play the first side. When teams change in size, each keeps those of its seats that remain. */
function seatsOf({ sides, usual }, before) {
  const kept = (side) => before?.seats.filter((_, seat) => (before.sides?.[seat] ?? seat) === side);
  return sides.map(
    (side, seat) =>
      kept(side)?.[seat - sides.indexOf(side)] ?? { name: "", agent: side ? usual : null },
  );
}

async function draw(show, choice, repeated) {
  const routes = routesFor(choice);
  const [setup, fresh] = await Promise.all([routes.get("setup"), routes.get("suggestion")]);
  const { game, title, colours, sides, roles, opponents, catalogues } = setup;
  const suggested = { ...fresh, ...repeated },
    last = memory(title).recall();
  const seats = seatsOf(setup, repeated),
    settings = valuesOf(setup.settings);
  const wishes = { seats, missions: suggested.missions, real_dice: repeated?.real_dice ?? false };
  const redraw = async (values, kept) => {
    await draw(show, values ? { game, settings: values } : choice, kept);
    if (values) history.replaceState(null, "", `#/new/${encodeURIComponent(game)}/${values}`);
  };
  const change = async (key, value) => {
    await redraw(valuesOf(setup.settings, { [key]: value }), { ...wishes, sides });
    document.querySelector(`[aria-label="${CSS.escape(setup.settings[key].title)}"]`)?.focus();
  };

  const judged = () => (start.disabled = [...builders, editor].some((part) => part?.problem));
  const builders = catalogues.map(
    (catalogue, seat) =>
      catalogue && new ListBuilder(routes, seat, colours[seat], catalogue, judged),
  );
  const editor = suggested.terrain && new MapEditor(routes, setup, judged);
  const start = button(
    "Start the game",
    async () => {
      const lists = suggested.lists && builders.map((builder) => builder.text.value);
      start.disabled = true;
      const chosen = { ...wishes, lists, terrain: editor?.rows };
      const slow = setTimeout(
        () => document.querySelector("dialog") || toast(COMPILING, Infinity),
        SLOW_START_MS,
      );
      const id = await startGame(routes, chosen).finally(() => {
        clearTimeout(slow);
        toast("");
        judged();
      });
      if (!id) return;
      memory(title).keep({ ...chosen, sides, settings });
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
      wishes.missions &&
        catalogues[seat]?.missions.length > 0 &&
        missionPicker(wishes.missions, seat, colour, catalogues[seat]),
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
        gamePicker(setup),
        html(
          "div.row.end",
          (last?.settings || last?.seats.length === sides.length) &&
            button("As last time", () => redraw(last.settings, last)),
          checkbox(REAL_DICE, wishes.real_dice, (checked) => (wishes.real_dice = checked)),
          start,
        ),
      ),
      gameSettings(setup, change),
      html(
        `main.seats-${colours.length}`,
        roles.length > 0 ? teamCards(setup, seats, change) : colours.map(sideCard),
        editor?.element,
      ),
    ),
  );
}
