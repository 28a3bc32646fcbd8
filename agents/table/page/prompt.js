// The panel that says what is being asked, and offers the answers that are not on the board.

import { emblem } from "./art.js";
import { diceForm, eventLines } from "./dice.js";
import { button, html, once, sentence } from "./dom.js";
import { reasonList } from "./reasons.js";

export const MOST_KEYED = 9;

function choice(screen, action, index) {
  const { pointer } = screen;
  const point = (event) =>
    pointer.atAction(action, event.currentTarget.getBoundingClientRect(), true);
  const hover = (event) => event.pointerType !== "touch" && point(event);
  const label = [index < MOST_KEYED && html("kbd", index + 1), action.text];
  const element = button(label, (event) => screen.choose(action.action, event), {
    "data-action": action.action,
    onpointerenter: hover,
    onfocus: (event) => event.currentTarget.matches(":focus-visible") && point(event),
    onpointerleave: (event) => event.pointerType !== "touch" && pointer.clear(),
    onblur: () => pointer.clear(),
  });
  return html(
    "li",
    element,
    button("?", point, { class: "peek", "aria-label": `About: ${action.text}` }),
  );
}

function deciding(screen, view) {
  return [
    view.advice && html("p.muted", view.advice),
    html(
      "ul.choices",
      screen.buttons.map((action, index) => choice(screen, action, index)),
    ),
  ];
}

function rolling(screen, { roll, frame }) {
  return [
    html("p", roll.action),
    html("ul", eventLines(roll.events, frame.wording.die)),
    diceForm(roll, (typed) => screen.session.busy || screen.change("dice", { typed })),
  ];
}

function thinking(screen) {
  if (screen.failure)
    return [
      html("p.verdict.bad", sentence(screen.failure)),
      html(
        "div.row",
        button("Try again", () => screen.resume()),
        button("Take over", () => screen.takeOver()),
      ),
    ];
  return screen.paused
    ? html(
        "div.row",
        button("Resume", () => screen.resume(), { class: "primary" }),
        button(
          "One step",
          once(() => screen.change("think")),
        ),
      )
    : [
        html("span.thinking", "Thinking"),
        html("small.belated", "An AI may have to compile for its first decision, for a minute or two."),
      ];
}

function lookingBack(screen, frame) {
  const going = frame.player !== null,
    another = `#/new/${encodeURIComponent(screen.view.game)}/${screen.view.again}`;
  return html(
    "div.row",
    !screen.ended && button("Back to the game", () => screen.go(Infinity), { class: "primary" }),
    going && button("What would the AI do?", () => screen.hint()),
    going && button("Take over from here", () => screen.takeOver()),
    (!going || (screen.live && screen.view.outcome)) &&
      html("a.button.primary", { href: another }, "New game"),
  );
}

function body(screen, view, frame) {
  if (!screen.live || screen.ended) return lookingBack(screen, frame);
  if (view.elsewhere) {
    return [
      html("p", "This game is being played in another tab, so nothing can be changed here."),
      button("Play here instead", () => screen.reclaim(), { class: "primary" }),
    ];
  }
  return { person: deciding, dice: rolling, agent: thinking }[view.awaited](screen, view);
}

export function question(screen) {
  const { view } = screen.session,
    { frame } = screen.board;
  if (screen.live && view.roll) return html("span", view.roll.text);
  return [frame.player !== null && emblem(view.sides[frame.player]), html("span", frame.prompt)];
}

export function answers(screen) {
  const { view } = screen.session,
    { reasons } = screen;
  const playable = screen.offered.length > 0 && ((action, event) => screen.choose(action, event));
  return [
    view.unsaved &&
      html(
        "p.verdict.bad",
        `This game is not being saved: ${view.unsaved} Use Save to download it.`,
      ),
    reasons && reasonList(reasons, playable),
    screen.asking && html("span.thinking", "Thinking"),
    body(screen, view, screen.board.frame),
  ];
}
