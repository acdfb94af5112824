// The fields of forms.

import { html } from "./dom.js";
import { useStyles } from "./loading.js";

useStyles(import.meta.resolve("./forms.css"));

/** @typedef {[value: string | number, label: string, note?: string]} Option */

/**
 * Radio buttons as one segmented control.
 * @type {(name: string, legend: string, options: Option[]) => HTMLFieldSetElement}
 */
export const choices = (name, legend, options) =>
  html(
    "fieldset",
    html("legend", legend),
    html(
      "div.choices",
      ...options.map(([value, label, note]) =>
        html("label", html("input", { type: "radio", name, value }), html("span", label), note && html("small", note)),
      ),
    ),
  );

/** @type {(name: string, label: string) => HTMLElement} */
export const toggle = (name, label) => html("label.switch", label, html("input", { type: "checkbox", name }));

/**
 * Sets the radio buttons and switches inside an element.
 * @type {(form: Element, values: Record<string, unknown>) => void}
 */
export function fillForm(form, values) {
  for (const input of form.querySelectorAll("input")) {
    if (!(input.name in values)) continue;
    if (input.type === "radio") input.checked = input.value === String(values[input.name]);
    if (input.type === "checkbox") input.checked = Boolean(values[input.name]);
  }
}

/**
 * Reads the radio buttons and switches inside an element. A value of digits comes back as a number.
 * @param {Element} form
 */
export function readForm(form) {
  /** @type {Record<string, string | number | boolean>} */
  const values = {};
  for (const { type, name, value, checked } of form.querySelectorAll("input")) {
    if (type === "radio" && checked) values[name] = /^\d+$/.test(value) ? Number(value) : value;
    if (type === "checkbox") values[name] = checked;
  }
  return values;
}
