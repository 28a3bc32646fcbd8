// Talking to the server, which holds all of the rules.

const TOO_LARGE = 413;
export const MOST_BYTES = 1_000_000;
export const TOO_LARGE_WORDS = "That is too large: the table takes files of up to 1 MB.";

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

// A reloaded tab keeps its name. The name is in storage only between pages, so a duplicate gets its own.
export const tab =
  sessionStorage.getItem("tab") ?? crypto.getRandomValues(new Uint32Array(3)).join("-");
sessionStorage.removeItem("tab");
addEventListener("pagehide", () => sessionStorage.setItem("tab", tab));
addEventListener("pageshow", () => sessionStorage.removeItem("tab"));

async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Refusal(
      "The table is not answering. Start coven play again, and your game will be as you left it.",
    );
  });
  if (response.ok) return response.json();
  if (response.status === TOO_LARGE) throw new Refusal(TOO_LARGE_WORDS, TOO_LARGE);
  const { error } = await response.json().catch(() => ({}));
  throw new Refusal(
    error ?? `The table failed, with status ${response.status}. Its terminal says why.`,
    response.status,
  );
}

const address = (path, query) => (query ? `${path}?${new URLSearchParams(query)}` : path);
export const get = (path, query) => request(address(path, query));
export const remove = (path) => request(path, { method: "DELETE" });
export const upload = (file) => request("uploads", { method: "POST", body: file });

export function post(path, body = {}, options = {}) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body), ...options });
}

/** The routes of the set-up screen, for one game with so many players. */
export const routesFor = (choice) => ({
  get: (path, query) => get(path, { ...choice, ...query }),
  post: (path, body) => post(address(path, choice), body),
});

/** Wraps requests so that only the newest is answered. The others never resolve. */
export function newestOnly() {
  let newest;
  return (pending) => {
    newest = pending;
    return new Promise((resolve, reject) => {
      Promise.resolve(pending).then((answer) => pending === newest && resolve(answer), reject);
    });
  };
}
