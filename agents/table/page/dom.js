// Building elements. Strings always become text nodes, so a name can never become markup.

const SVG = "http://www.w3.org/2000/svg";
const TOAST_MS = 6000;

function build(element, classes, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  element.classList.add(...classes.filter(Boolean));
  return fill(element, children);
}

function maker(create) {
  return (selector, ...rest) => {
    const [tag, ...classes] = selector.split(".");
    const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
    return build(create(tag), classes, attributes, rest);
  };
}

/** As in html("p.note", { id: "x" }, "text", child). The attributes may be left out. */
export const html = maker((tag) => document.createElement(tag));
export const svg = maker((tag) => document.createElementNS(SVG, tag));

/** Replace an element's children. Arrays are flattened, and false and null are skipped. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, label);
}

export const DOUBLE_CLICK = "That was a double click, so it was not counted twice.";

/** Wraps a handler that changes a game, so that a double or an impatient click counts once. */
export function once(handler) {
  let pending = false;
  return async (event) => {
    if (pending || event.detail > 1) return toast(DOUBLE_CLICK);
    pending = true;
    try {
      await handler(event);
    } finally {
      pending = false;
    }
  };
}

/** `options` are pairs of a value and its label, with the name of a group after, if they have one. */
export function select(label, options, value, onchange) {
  const option = ([each, text]) => html("option", { value: each }, text);
  const choices = [...Map.groupBy(options, ([, , group]) => group || "")].map(([group, some]) =>
    group ? html("optgroup", { label: group }, some.map(option)) : some.map(option),
  );
  const element = html(
    "select",
    { "aria-label": label, onchange: () => onchange(element.value) },
    choices,
  );
  element.value = value;
  return element;
}

export function checkbox(label, checked, onchange) {
  const input = html("input", {
    type: "checkbox",
    checked,
    onchange: () => onchange(input.checked),
  });
  return html("label.check", input, label);
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const percent = (share) => `${Math.round(100 * share)}%`;
export const ordinal = (place) => place + (["st", "nd", "rd"][place - 1] ?? "th");
export const range = (length) => Array.from({ length }, (_, index) => index);
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let toastTimer;

export function toast(message, ms = TOAST_MS) {
  const element = document.getElementById("toast");
  (document.querySelector("dialog[open]") ?? document.body).append(element);
  element.textContent = sentence(message);
  clearTimeout(toastTimer);
  if (ms < Infinity) toastTimer = setTimeout(() => (element.textContent = ""), ms);
}

/** A modal box. `contents` is given a function that closes it with an answer. */
export function dialog(title, contents) {
  return new Promise((resolve) => {
    const close = (answer) => {
      document.body.append(document.getElementById("toast"));
      box.close();
      box.remove();
      resolve(answer);
    };
    const box = html(
      "dialog",
      { "aria-label": title, oncancel: () => close() },
      html("h2", title),
      contents(close),
    );
    document.body.append(box);
    box.showModal();
  });
}

export function confirmed(title, text, verb) {
  return dialog(title, (close) => [
    html("p", text),
    html(
      "div.row.end",
      button("Cancel", () => close(false)),
      button(verb, () => close(true), { class: "primary" }),
    ),
  ]);
}
