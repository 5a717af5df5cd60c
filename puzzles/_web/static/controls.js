// The buttons, choices and fields that a view asks for, and the legend of its keys.

import { button, byId, html } from "./dom.js";

const MAX_SEGMENTS = 12; // A longer choice is a drop-down list.

/** @type {Record<string, string | undefined>} */
const KEY_CAPS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {(widget: any) => void} update Takes a later widget of the same kind.
 */

/** Elements are kept for as long as only their values change, so that they keep the focus. */
export class Controls {
  /** @type {Control[]} */
  #controls = [];
  #layout = "";
  #legend = "";
  #table;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {View} view */
  show({ controls: rows, keys }) {
    const layout = JSON.stringify(rows, (name, value) =>
      name === "value" || name === "enabled" ? undefined : value,
    );
    if (layout !== this.#layout) this.#build(rows);
    this.#layout = layout;
    rows.flat().forEach((widget, index) => this.#controls[index].update(widget));

    const legend = JSON.stringify(keys);
    if (legend !== this.#legend) byId("keys").replaceChildren(...keys.map(this.#drawKey, this));
    this.#legend = legend;
  }

  /** @param {Widget[][]} rows */
  #build(rows) {
    const panel = byId("controls");
    const focused = panel.contains(document.activeElement) && document.activeElement?.textContent;
    const built = rows.map((row) => row.map(this.#control, this));
    this.#controls = built.flat();
    panel.replaceChildren(
      ...built.map((row) => html("div", { class: "row" }, ...row.map((each) => each.element))),
    );
    [...panel.querySelectorAll("button")].find((each) => each.textContent === focused)?.focus();
  }

  /**
   * @param {Widget} widget
   * @returns {Control}
   */
  #control(widget) {
    const send = (value = "") => this.#table.send({ action: widget.action, value });
    if (widget.type === "button") return plainButton(widget, send);
    if (widget.type === "field") return field(widget, send);
    if (widget.type === "switch") return toggle(widget, send);
    return (Object.keys(widget.options).length > MAX_SEGMENTS ? list : segments)(widget, send);
  }

  /** @param {Key} key */
  #drawKey({ key, label, action }) {
    const cap = html("kbd", { "aria-hidden": "true" }, KEY_CAPS[key] ?? key.toUpperCase());
    return button({ "aria-keyshortcuts": key }, () => this.#table.act(action), cap, label);
  }
}

/** @template W @typedef {(widget: W, send: (value?: string) => void) => Control} Builder */

/** @type {Builder<Button>} */
const plainButton = ({ label }, send) => {
  const element = button({}, () => send(), label);
  return { element, update: ({ enabled }) => (element.disabled = !enabled) };
};

/** @type {Builder<Switch>} */
const toggle = ({ label }, send) => {
  const flip = () => send(element.ariaChecked === "true" ? "off" : "on");
  const element = button({ role: "switch" }, flip, label);
  return { element, update: ({ on }) => (element.ariaChecked = `${on}`) };
};

/** @type {Builder<Field>} */
const field = ({ label, input: type, example }, send) => {
  const input = html("input", { type, placeholder: example, spellcheck: "false" });
  let shown = "";
  if (type === "text") {
    input.addEventListener("keydown", ({ key }) => key === "Enter" && send(input.value));
  } else {
    input.addEventListener("change", () => input.value && send(input.value));
  }
  return {
    element: html("label", { class: "field" }, html("span", {}, label), input),
    update({ value }) {
      // What the player typed stays there to be corrected, until the position changes.
      if (value !== shown && value !== input.value) input.value = value;
      shown = value;
    },
  };
};

/** @type {Builder<Choice>} */
const list = ({ label, options }, send) => {
  const entries = Object.entries(options).map(([value, text]) => html("option", { value }, text));
  const select = html("select", {}, ...entries);
  select.addEventListener("change", () => send(select.value));
  return {
    element: html("label", { class: "field" }, html("span", {}, label), select),
    update: ({ value }) => (select.value = value),
  };
};

/** @type {Builder<Choice>} */
const segments = ({ label, options }, send) => {
  const buttons = Object.entries(options).map(([value, text]) => {
    const segment = button({ value }, () => segment.ariaPressed === "true" || send(value), text);
    return segment;
  });
  const group = html("div", { class: "segments", role: "group", "aria-label": label }, ...buttons);
  return {
    element: html("div", { class: "field" }, html("span", {}, label), group),
    update({ value }) {
      for (const each of buttons) each.ariaPressed = `${each.value === value}`;
    },
  };
};
