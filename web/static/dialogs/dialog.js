import { asApiError } from "../api/http.js";
import { byId, oneAtATime } from "../ui/dom.js";

/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {string} id */
export const formById = (id) => /** @type {HTMLFormElement} */ (byId(id));

/** Lets every dialog be closed by its close buttons and by a press outside it. */
export function setUpDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    // By where the press began: selecting text can end outside, and a double tap's second half lands there.
    let pressedOutside = false;
    dialog.addEventListener("mousedown", ({ target, detail }) => {
      pressedOutside = target === dialog && detail < 2;
    });
    dialog.addEventListener("click", ({ target }) => {
      const closes = target === dialog ? pressedOutside : /** @type {Element} */ (target).closest("[data-close]");
      if (closes) dialog.close();
    });
  }
}

/** @param {string} id */
export function openDialog(id) {
  const dialog = dialogById(id);
  for (const error of dialog.querySelectorAll(".error")) error.textContent = "";
  dialog.showModal();
}

/**
 * Runs a dialog's request. A failure is shown in the dialog, since the page's notices are behind it.
 * @type {(id: string, task: () => Promise<unknown>) => Promise<void>}
 */
export async function attempt(id, task) {
  const error = /** @type {Element} */ (byId(id).querySelector(".error"));
  error.textContent = "";
  await task().catch((caught) => {
    error.textContent = asApiError(caught).message;
  });
}

/**
 * Handles a dialog's form, one submission at a time.
 * @type {(id: string, task: () => Promise<unknown>) => void}
 */
export function onSubmit(id, task) {
  const submit = oneAtATime(() => attempt(id, task));
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
}

/** @type {(form: HTMLFormElement, values: object) => void} */
export function fillForm(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = form.elements.namedItem(name);
    if (field instanceof RadioNodeList) field.value = String(value);
    else if (field instanceof HTMLInputElement) field.checked = Boolean(value);
  }
}

/** @type {(question: {title: string, text: string, action: string}, onYes: () => unknown) => void} */
export function confirmFirst({ title, text, action }, onYes) {
  byId("confirm-title").textContent = title;
  byId("confirm-text").textContent = text;
  byId("confirm-yes").textContent = action;
  onSubmit("confirm", async () => {
    await onYes();
    dialogById("confirm").close();
  });
  openDialog("confirm");
}
