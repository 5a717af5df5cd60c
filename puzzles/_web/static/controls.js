// The buttons, choices and fields that a view asks for, and the legend of its keys.

import { arrange, button, byId, html } from "./dom.js";
import { field } from "./fields.js";

const MAX_SEGMENTS = 12; // A longer choice is a drop-down list.

/** @type {Record<string, string | undefined>} */
const KEY_CAPS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc" };

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {(widget: any, challenge: string) => void} update Takes a later one of its kind.
 */

/** Elements are kept for as long as only their values change, and so are focus and typing. */
export class Controls {
  /** @type {Map<string, Control>} By all of a widget but its value. */
  #controls = new Map();
  /** @type {Map<string, HTMLElement>} By the first widget. */
  #rows = new Map();
  #legend = "";
  #table;
  #complain;

  /**
   * @param {import("./table.js").Table} table
   * @param {(message: string) => void} complain
   */
  constructor(table, complain) {
    this.#table = table;
    this.#complain = complain;
  }

  /**
   * @param {View} view
   * @param {string} challenge Tells it from every other.
   */
  show({ controls, keys }, challenge) {
    const panel = byId("controls");
    const focused = panel.contains(document.activeElement) && document.activeElement?.textContent;
    const [oldControls, oldRows] = [this.#controls, this.#rows];
    [this.#controls, this.#rows] = [new Map(), new Map()];
    for (const widgets of controls.filter(({ length }) => length)) {
      const elements = widgets.map((widget) => {
        const kind = JSON.stringify({ ...widget, value: null, enabled: null, on: null });
        const control = oldControls.get(kind) ?? this.#control(widget);
        this.#controls.set(kind, control);
        control.update(widget, challenge);
        return control.element;
      });
      const name = `${widgets[0].action} ${widgets[0].type}`;
      const row = oldRows.get(name) ?? html("div", { class: "row" });
      this.#rows.set(name, row);
      arrange(row, elements);
    }
    arrange(panel, [...this.#rows.values()]);
    if (focused && !panel.contains(document.activeElement)) {
      [...panel.querySelectorAll("button")].find((each) => each.textContent === focused)?.focus();
    }

    const legend = JSON.stringify(keys);
    if (legend !== this.#legend) byId("keys").replaceChildren(...keys.map(this.#drawKey, this));
    this.#legend = legend;
  }

  /**
   * @param {Widget} widget
   * @returns {Control}
   */
  #control(widget) {
    const send = (value = "") => this.#table.send({ action: widget.action, value });
    if (widget.type === "button") return plainButton(widget, send);
    if (widget.type === "field") return field(widget, send, this.#complain);
    if (widget.type === "switch") return toggle(widget, send);
    return (Object.keys(widget.options).length > MAX_SEGMENTS ? list : segments)(widget, send);
  }

  /** @param {Key} key */
  #drawKey({ key, label, action, for_fingers }) {
    const cap = html("kbd", { "aria-hidden": "true" }, KEY_CAPS[key] ?? key.toUpperCase());
    const look = { "aria-keyshortcuts": key, class: for_fingers ? "" : "for-mouse" };
    return button(look, () => this.#table.act(action), cap, label);
  }
}

/** @typedef {(value?: string) => Promise<boolean>} Send Says whether it was accepted. */
/** @template W @typedef {(widget: W, send: Send) => Control} Builder */

/** @type {Builder<Button>} */
const plainButton = ({ label, value }, send) => {
  const element = button({}, () => send(value), label);
  return { element, update: ({ enabled }) => (element.disabled = !enabled) };
};

/** @type {Builder<Switch>} */
const toggle = ({ label }, send) => {
  const flip = () => send(element.ariaChecked === "true" ? "off" : "on");
  const element = button({ role: "switch" }, flip, label);
  return { element, update: ({ on }) => (element.ariaChecked = `${on}`) };
};

/** @type {Builder<Choice>} */
const list = ({ label, options }, send) => {
  const entries = Object.entries(options).map(([value, text]) => html("option", { value }, text));
  const select = html("select", {}, ...entries);
  let shown = "";
  select.addEventListener("change", async () => {
    await send(select.value);
    select.value = shown; // Still the old one, if the choice was refused or never arrived.
  });
  return {
    element: html("label", { class: "field" }, html("span", {}, label), select),
    update: ({ value }) => (select.value = shown = value),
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
    element: html("div", { class: "field choice" }, html("span", {}, label), group),
    update({ value }) {
      for (const each of buttons) each.ariaPressed = `${each.value === value}`;
    },
  };
};
