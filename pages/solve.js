// The form for a solution: its editor, its draft, the list of what it will send, and sending it.

import { Draft } from "./draft.js";
import { addEditor } from "./editor.js";
import { filesIn, setFiles } from "./files.js";
import { findAll } from "./helpers.js";
import { Sender } from "./sender.js";
import { TabStorage } from "./tab-storage.js";

/**
 * @param {string} selector
 * @returns {HTMLElement} The form always has it.
 */
function part(selector) {
  return findAll(selector)[0];
}

/**
 * Once there are files, the editor's code is listed with them. Removing it leaves it in the editor, to be put back.
 * @param {HTMLFormElement} form
 * @returns {void}
 */
function listWhatWillBeSent(form) {
  const { source, file } = form;
  const toggle = part("#text-to-send button");
  const show = () => {
    const count = filesIn(file).length;
    const lines = source.value.trimEnd().split("\n").length;
    part("#to-send").hidden = count === 0 && !source.disabled;
    part("#remove-files").hidden = count < 2;
    part("#encoding").hidden = count === 0 && !new FormData(form).get("encoding");
    part("#text-to-send").hidden = !source.value.trim();
    part("#text-to-send").classList.toggle("left-out", source.disabled);
    part("#text-to-send small").textContent = source.disabled ? "left out" : `${lines} line${lines === 1 ? "" : "s"}`;
    toggle.textContent = source.disabled ? "Put back" : "Remove";
    toggle.setAttribute("aria-label", `${toggle.textContent} the code in the editor`);
  };
  toggle.addEventListener("click", () => {
    source.disabled = !source.disabled;
    form.dispatchEvent(new Event("fileschange"));
    if (part("#to-send").hidden) file.focus();
  });
  part("#remove-files").addEventListener("click", () => {
    setFiles(file, []);
    file.focus();
  });
  part("#to-send").append(...findAll(".row .chosen", form));
  source.disabled = false; // A browser may bring that back with the page.
  source.addEventListener("input", show);
  form.addEventListener("fileschange", show);
  show();
}

/**
 * @param {HTMLFormElement} form
 * @returns {void}
 */
function enhanceSolveForm(form) {
  const { source, language, input } = form;
  // Else going back in history could bring one user's text into the next one's page.
  for (const field of [source, language, input]) field.autocomplete = "off";
  const storage = new TabStorage(form);
  const draft = new Draft(form, storage);
  const wasTypedIn = source.value !== source.defaultValue; // Before this script came.
  if (wasTypedIn) draft.noteChange();
  else draft.restore();
  part("#editor-keys").hidden = !addEditor(source, language);
  listWhatWillBeSent(form);

  const sender = new Sender(form, storage, draft);
  const noteChange = () => {
    // An earlier submission's code takes the draft's place only once that code is edited.
    if (source.value !== source.defaultValue) findAll("#hidden-draft").forEach((notice) => notice.remove());
    if (!document.getElementById("hidden-draft")) draft.noteChange();
    sender.noteChange();
  };
  source.addEventListener("input", noteChange);
  input.addEventListener("input", noteChange);
  language.addEventListener("change", noteChange);
  form.addEventListener("fileschange", () => sender.noteChange());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    sender.send(event.submitter);
  });
}

const solveForm = document.forms.namedItem("solve");
if (solveForm) enhanceSolveForm(solveForm);
