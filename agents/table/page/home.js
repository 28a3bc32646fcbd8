// The first screen: start a game, go on with one, or open a file.

import { MOST_BYTES, Refusal, TOO_LARGE_WORDS, get, remove, upload } from "./api.js";
import { button, confirmed, html } from "./dom.js";

async function open(file) {
  if (!file) return;
  if (file.size > MOST_BYTES) throw new Refusal(TOO_LARGE_WORDS);
  location.hash = `#/game/${(await upload(file)).id}`;
}

function fileButton() {
  const onchange = () => open(input.files[0]).finally(() => (input.value = ""));
  const input = html("input", {
    type: "file",
    accept: ".json,application/json",
    hidden: true,
    onchange,
  });
  return [button("Open a save or a replay", () => input.click(), { class: "large" }), input];
}

function savedGame({ id, game, players, title: teams, heading, open: playing, saved }) {
  const title = teams || players.join(" v ") || id;
  const when = new Date(1000 * saved).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const facts = [!heading.includes(game) && game, heading, when];
  const discard = async () => {
    if (
      !(await confirmed(
        "Delete this game?",
        `${title} will be gone for good. Your record keeps its result.`,
        "Delete",
      ))
    )
      return;
    await remove(`games/${id}`);
    row.remove();
  };
  const row = html(
    "li",
    html("div", html("b", title), html("small", facts.filter(Boolean).join(" · "))),
    html(
      `a.button.${playing ? "primary" : ""}`,
      { href: `#/game/${id}` },
      playing ? "Continue" : "Review",
    ),
    button("Delete", discard, { class: "quiet", "aria-label": `Delete ${title}` }),
  );
  return row;
}

const shown = (value) => (value % 1 ? value.toFixed(1) : value);

function recordTable(record) {
  const columns = {
    game: "Game",
    opponent: "Against",
    wins: "Won",
    draws: "Drawn",
    losses: "Lost",
    ...(record.some((each) => each.mean_place) && { mean_place: "Average place" }),
    assisted: "With undo or hints",
  };
  return html(
    "section.panel",
    html("h2.caption", "Your record"),
    html(
      "table",
      html(
        "tr",
        Object.values(columns).map((title) => html("th", { scope: "col" }, title)),
      ),
      record.map((standing) =>
        html(
          "tr",
          Object.keys(columns).map((key) => html("td", shown(standing[key]))),
        ),
      ),
    ),
  );
}

export async function homeScreen(show, signal) {
  const { title, games, record, folder } = await get("home");
  document.title = title;
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", (event) => (event.preventDefault(), open(event.dataTransfer.files[0])), {
    signal,
  });
  show(
    html(
      "main.home",
      html(
        "header",
        html("img", { src: "icon.svg", alt: "" }),
        html("h1", title),
        html("p.muted", "Play an AI or a friend, watch two AIs, or review a game."),
        html(
          "div.row",
          html("a.button.primary.large", { href: "#/new" }, "New game"),
          fileButton(),
        ),
      ),
      games.length > 0 &&
        html(
          "section.panel",
          html("h2.caption", "Your games"),
          html("ul.games", games.map(savedGame)),
        ),
      record.length > 0 && recordTable(record),
      html(
        "footer",
        html("p", `Games are saved as you play, in ${folder}`),
        html("p", "An unofficial table, not affiliated with the game's authors."),
      ),
    ),
  );
}
