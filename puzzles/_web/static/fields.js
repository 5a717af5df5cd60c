// A field sends its text only when that is committed, and is left alone while the player types.

import { html } from "./dom.js";

const NO_DATE = "That date does not exist, or is not whole.";
const NO_NUMBER = "That is not a number.";
const LAST_DATE = "9999-12-31"; // So that a year takes four digits.
// A date's field is whole after each key, so a typed one counts only after a pause.
const PAUSE_MS = 1000;
const EDITING_KEYS = /^(\d|ArrowUp|ArrowDown|Backspace|Delete)$/;

// A touch moves the focus only after its tap, which would then overtake what was typed before it.
addEventListener("pointerdown", ({ target }) => {
  const typing = document.querySelector("#controls :is(input, textarea):focus");
  const acts = target instanceof Element && target.closest("#board, button, a");
  if (acts && typing instanceof HTMLElement) typing.blur();
});

/**
 * @param {Field} widget
 * @param {import("./controls.js").Send} send
 * @param {(message: string) => void} complain
 * @returns {import("./controls.js").Control}
 */
export function field({ label, input: type, example }, send, complain) {
  const attributes = { placeholder: example, spellcheck: "false", autocomplete: "off" };
  const input =
    type === "lines" ? html("textarea", attributes) : html("input", { type, ...attributes });
  /** @type {HTMLElement} */
  const events = input;
  let shown = "";
  /** Whether the field holds something that has not been sent. */
  let typed = false;
  let unanswered = 0;
  let keyIsDown = false;
  let pause = 0;

  const restore = () => {
    const differs = input.value !== shown || input.validity.badInput;
    if (differs && !typed && !unanswered) input.value = shown;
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
    } else {
      unanswered++;
      await send(input.value);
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

  events.addEventListener("input", () => (typed = true));
  events.addEventListener("blur", () => document.hasFocus() && commit());
  events.addEventListener("keyup", () => (keyIsDown = false));
  events.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    keyIsDown = EDITING_KEYS.test(key);
    if (type === "date" && keyIsDown) awaitPause();
    if (key === "Escape") {
      clearTimeout(pause);
      typed = false;
      restore();
    } else if (key === "Enter" && (type !== "lines" || ctrlKey || metaKey)) {
      typed ||= type === "text"; // The same text may be wanted again, as a string to watch.
      commit();
    }
  });
  // With no key behind it, a change comes from a date's calendar or a number's arrows.
  events.addEventListener("change", () => (type === "date" && keyIsDown) || commit());
  if (type === "date") input.setAttribute("max", LAST_DATE);

  return {
    element: html("label", { class: `field ${type}` }, html("span", {}, label), input),
    update({ value }) {
      shown = value;
      if (type === "lines") input.setAttribute("rows", `${value.split("\n").length + 2}`);
      restore();
    },
  };
}
