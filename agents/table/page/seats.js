// Choosing who sits in a seat, and the dialogs that start a game.

import { post } from "./api.js";
import { emblem } from "./art.js";
import { diceForm } from "./dice.js";
import { button, checkbox, dialog, fill, html, once, select } from "./dom.js";

const LONGEST_NAME = 40;
export const REAL_DICE = "Type in real dice, for a game on a real table";

/** It edits `seat`, which has a `name` and an `agent`. */
export function seatPicker(seat, colour, opponents) {
  const detail = html("div.seat-detail");
  const describe = () =>
    fill(
      detail,
      seat.agent
        ? html("small", opponents.find((each) => each.name === seat.agent).text)
        : html("input", {
            value: seat.name,
            maxlength: LONGEST_NAME,
            placeholder: "Name (optional)",
            "aria-label": `${colour}'s name`,
            oninput: (event) => (seat.name = event.target.value),
          }),
    );
  const choose = (agent) => {
    Object.assign(seat, { agent: agent || null, name: "" });
    describe();
  };
  if (!opponents.some((each) => each.name === seat.agent)) seat.agent = null;
  describe();
  const options = [["", "A person"], ...opponents.map(({ name }) => [name, `AI: ${name}`])];
  return html("div.seat", select(`Who plays ${colour}`, options, seat.agent ?? "", choose), detail);
}

/** Resolves to the new game's id, or to nothing if the person backs out of rolling for it. */
export async function startGame(routes, wishes) {
  let answer = await routes.post("games", wishes);
  while (answer?.roll) {
    const { roll, rolled } = answer;
    answer = await dialog(roll.text, (close) => [
      diceForm(roll, async (typed) =>
        close(await routes.post("games", { ...wishes, rolled, typed })),
      ),
      html(
        "div.row.end",
        button("Cancel", () => close()),
      ),
    ]);
  }
  return answer?.id;
}

/** Resolves to the new game's id, if one is started. */
export function takeOver(view, frame, opponents) {
  const rival = opponents.at(-1).name;
  const guess = (name, seat) =>
    view.sides[seat] === view.sides[frame.player]
      ? null
      : (opponents.find((each) => each.name === name)?.name ?? rival);
  const people = view.seats.some((seat) => !seat.agent);
  const seats = view.names.map((name, seat) =>
    people
      ? { ...view.seats[seat] }
      : { name: "", agent: guess(view.seats[seat]?.agent ?? name, seat) },
  );
  const wishes = { number: frame.number, seats, real_dice: view.realDice };
  return dialog(`Take over from step ${frame.number}`, (close) => [
    html(
      "p.muted",
      "This starts a new game from here, and leaves this one as it is. It will not count for your record.",
    ),
    seats.map((seat, index) =>
      html(
        "div.row.top",
        emblem(view.sides[index]),
        view.roles.length > 0 && html("b.role", view.roles[index]),
        seatPicker(seat, view.titles[index], opponents),
      ),
    ),
    checkbox(REAL_DICE, wishes.real_dice, (checked) => (wishes.real_dice = checked)),
    html(
      "div.row.end",
      button("Cancel", () => close()),
      button(
        "Play from here",
        once(async () => close((await post(`games/${view.id}/take-over`, wishes)).id)),
        { class: "primary" },
      ),
    ),
  ]);
}
