// A field sends its text only when that is committed, and is left alone while the player types.
// What was typed stays, even through a reload, until it is accepted or Escape gives it up.

import { html } from "./dom.js";
import { thisTab } from "./storage.js";

const NO_DATE = "That date does not exist, or is not whole.";
const NO_NUMBER = "That is not a number.";
const LAST_DATE = "9999-12-31"; // So that a year takes four digits.
// A date's field is whole after each key, so a typed one counts only after a pause.
const PAUSE_MS = 1000;
const EDITING_KEYS = /^(\d|ArrowUp|ArrowDown|Backspace|Delete)$/;

/** Places whose text has been typed or sent since the page was loaded. */
const seen = new Set();

/** The field that has the focus sends its text now. */
export function finishTyping() {
  const typing = document.querySelector("#controls :is(input, textarea):focus");
  if (typing instanceof HTMLElement) typing.blur();
}

// A touch moves the focus only after its tap, which would then overtake what was typed before it.
// For a button the text waits until the click, or its reply could move that from under the finger.
const ACTED_ON = { pointerdown: "#board, #trays", click: "button, a" };
for (const [type, things] of Object.entries(ACTED_ON)) {
  const finish = (/** @type {Event} */ { target }) => {
    if (target instanceof Element && target.closest(things)) finishTyping();
  };
  addEventListener(type, finish, { capture: true });
}

/**
 * @param {Field} widget
 * @param {import("./controls.js").Send} send
 * @param {(message: string) => void} complain
 * @returns {import("./controls.js").Control}
 */
export function field({ label, action, input: type, example }, send, complain) {
  const attributes = { placeholder: example, spellcheck: "false", autocomplete: "off" };
  const input =
    type === "lines" ? html("textarea", attributes) : html("input", { type, ...attributes });
  /** @type {HTMLElement} */
  const events = input;
  let shown = "";
  /** Where its text waits: it is about one challenge, and one value that it is to replace. */
  let place = "";
  /** Whether the field holds something that has not been sent. */
  let typed = false;
  let unanswered = 0;
  let keyIsDown = false;
  let pause = 0;

  /** @type {(at: string, text: string | null) => void} */
  const hold = (at, text) => {
    seen.add(at);
    const { [at]: old, ...others } = thisTab.recall("typed") ?? {};
    if (text !== (old ?? null)) thisTab.remember("typed", { ...others, [at]: text ?? undefined });
  };
  const restore = () => {
    if (typed || unanswered) return;
    const waiting = thisTab.recall("typed")?.[place];
    const text = waiting ?? shown;
    if (input.value !== text || (input.validity.badInput && waiting === undefined)) {
      input.value = text;
    }
    input.ariaInvalid = `${text !== shown}`;
  };
  const fault = () => {
    if (type === "date") return input.value ? "" : NO_DATE;
    return type === "number" && !input.value ? NO_NUMBER : "";
  };
  const commit = async () => {
    clearTimeout(pause);
    if (!typed) return;
    typed = false;
    if (fault()) {
      complain(fault());
      hold(place, input.value);
    } else {
      const [at, text] = [place, input.value];
      unanswered++;
      const isAccepted = await send(text);
      if (!typed) hold(at, null);
      if (!typed && !isAccepted && text !== shown) hold(place, text);
      unanswered--;
    }
    restore();
  };
  const afterPause = () => {
    if (fault()) complain(fault());
    else if (!input.value.startsWith("0")) commit(); // Or else the year is only begun.
  };
  const awaitPause = () => {
    typed = true;
    clearTimeout(pause);
    pause = setTimeout(afterPause, PAUSE_MS);
  };

  events.addEventListener("input", () => {
    typed = true;
    hold(place, input.value);
  });
  events.addEventListener("focus", () => (typed ||= type === "lines" && input.value !== shown));
  events.addEventListener("blur", () => document.hasFocus() && commit());
  events.addEventListener("keyup", () => (keyIsDown = false));
  events.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    keyIsDown = EDITING_KEYS.test(key);
    if (type === "date" && keyIsDown) awaitPause();
    if (key === "Escape") {
      clearTimeout(pause);
      typed = false;
      hold(place, null);
      restore();
    } else if (key === "Enter" && (type !== "lines" || ctrlKey || metaKey)) {
      typed ||= type === "text" || input.value !== shown; // A bare Enter asks for a verdict.
      commit();
    }
  });
  // With no key behind it, a change comes from a date's calendar or a number's arrows.
  events.addEventListener("change", () => (type === "date" && keyIsDown) || commit());
  if (type === "date") input.setAttribute("max", LAST_DATE);

  return {
    element: html("label", { class: `field ${type}` }, html("span", {}, label), input),
    update({ value }, challenge) {
      [shown, place] = [value, JSON.stringify([challenge, action, value])];
      if (type === "lines") input.setAttribute("rows", `${value.split("\n").length + 2}`);
      restore();
      // Text that outlasted a reload is sent, or it would only look as if it had been applied.
      if (type === "lines" && input.value !== shown && !seen.has(place)) {
        seen.add(place);
        typed = true;
        commit();
      }
    },
  };
}
