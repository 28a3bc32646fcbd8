// Shows the screen that the address names, so that reloading and going back both work.

import { Refusal } from "./api.js";
import { fill, toast } from "./dom.js";
import { gameScreen } from "./game.js";
import { homeScreen } from "./home.js";
import { setupScreen } from "./setup.js";

let leaving = new AbortController();

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [, name, ...details] = location.hash.split("/");
  const screens = { new: setupScreen, game: gameScreen };
  const show = (element) => signal.aborted || fill(document.getElementById("screen"), element);
  try {
    await (screens[name] ?? homeScreen)(show, signal, ...details);
  } catch (error) {
    if (name) location.replace("#/");
    throw error;
  }
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message);
});
addEventListener("hashchange", route);
route();
