// Marking by keyboard, and choosing a line to comment on with a click.

import { findAll } from "./helpers.js";

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement}
 */
function isField(target) {
  return target instanceof HTMLElement && target.matches("input, textarea, select");
}

/**
 * Follows the link, or enters the field, that has the key as its `data-key`.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function followShortcut(event) {
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  const target = findAll("[data-key]").find((element) => element.dataset.key === event.key);
  if (!target) return;
  event.preventDefault();
  if (target instanceof HTMLAnchorElement) target.click();
  else target.focus();
  if (target instanceof HTMLInputElement) target.select();
}

/**
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function onKey(event) {
  const field = event.target;
  if (!isField(field)) {
    followShortcut(event);
    return;
  }
  if (event.key === "Escape") field.blur();
  const saves = event.ctrlKey || event.metaKey || field instanceof HTMLSelectElement;
  if (event.key !== "Enter" || !saves || !field.form) return;
  event.preventDefault();
  const [first] = findAll("button", field.form);
  const [onward] = findAll("#save-and-next", field.form);
  field.form.requestSubmit(event.shiftKey && onward ? onward : first);
}

/**
 * @param {HTMLElement} column Of line numbers.
 * @param {string} file
 * @param {HTMLFormElement} form
 * @returns {void}
 */
function commentOnClick(column, file, form) {
  const numbers = (column.textContent || "").split("\n").filter(Boolean);
  column.textContent = "";
  for (const number of numbers) {
    column.append(Object.assign(document.createElement("span"), { className: "line-number", textContent: number }));
  }
  column.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement) || target === column) return;
    for (const other of findAll(".commenting")) other.classList.remove("commenting");
    target.classList.add("commenting");
    if (form.file) form.file.value = file;
    form.line.value = target.textContent;
    form.line_comment.focus();
  });
}

/**
 * Has the browser ask before a page is left with words or points in the form that have not been saved.
 * @param {HTMLFormElement} form
 * @returns {void}
 */
function guardUnsavedText(form) {
  let wasSent = false;
  form.addEventListener("input", () => (wasSent = false));
  form.addEventListener("submit", () => (wasSent = true));
  addEventListener("beforeunload", (event) => {
    const fields = /** @type {HTMLInputElement[]} */ (findAll("textarea, [name^=score_]", form));
    const hasFailed = !form.hasAttribute("aria-busy") && form.querySelector(".reply:not(:empty)") !== null;
    if ((!wasSent || hasFailed) && fields.some((field) => field.value !== field.defaultValue)) event.preventDefault();
  });
}

const markForm = document.forms.namedItem("mark");
if (markForm) {
  for (const source of findAll(".source")) {
    for (const column of findAll(".code pre:first-child", source)) {
      commentOnClick(column, source.dataset.file || "", markForm);
    }
  }
}
addEventListener("keydown", onKey);
[...document.forms].forEach(guardUnsavedText);
for (const hint of findAll("#keys")) hint.hidden = false;
