// Sends the form for a solution. Submitting ends a trial, and nothing ends or overtakes a submission.

import { removeChangedFiles } from "./files.js";
import { addReplyArea, changedFilesText, postForm, showNotSent, showResponse, whyNotSent } from "./forms.js";
import { findAll, parsePage } from "./helpers.js";
import { showTimesInBrowserZone } from "./times.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./tab-storage.js").TabStorage} TabStorage */

/** @returns {string} */
function newRequestKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export class Sender {
  /**
   * @param {HTMLFormElement} form
   * @param {TabStorage} storage
   * @param {Draft} draft
   */
  constructor(form, storage, draft) {
    this.form = form;
    this.storage = storage;
    this.draft = draft;
    this.submitButton = findAll("#submit", form)[0];
    this.reply = addReplyArea(form);
    /** @type {{isTrial: boolean, control: AbortController} | null} */
    this.running = null;
    this.changes = 0;
    // The server takes the same code under the same key only once, so a key lasts until its reply is seen.
    form.request.value = storage.get("request") || form.request.value;
  }

  /**
   * An answer is about the code that was sent, and must not pass for one about later code.
   * @returns {void}
   */
  noteChange() {
    this.changes += 1;
    this.markOutdated();
  }

  /**
   * @param {HTMLElement | null} button
   * @returns {Promise<void>}
   */
  async send(button) {
    const isTrial = button !== null && button.hasAttribute("formaction");
    if (this.running && (isTrial || !this.running.isTrial)) return;
    if (this.running) this.running.control.abort();
    const own = { isTrial, control: new AbortController() };
    this.setRunning(own);
    // The reply is about to lose a button that has the focus.
    if (this.reply.contains(button)) this.submitButton.focus();
    this.reply.textContent = isTrial ? "Trying…" : "Submitting…";
    try {
      const changed = await removeChangedFiles(this.form);
      if (changed.length > 0) showNotSent(this.form, this.reply, changedFilesText(changed));
      else if (isTrial) await this.runTrial(button, own.control.signal);
      else await this.submit(button);
    } catch {
      const why = await whyNotSent(this.form);
      const comfort = isTrial ? "" : " If it did arrive, submitting it again does not count twice.";
      if (this.running === own) showNotSent(this.form, this.reply, why + comfort);
    } finally {
      if (this.running === own) this.setRunning(null);
    }
  }

  /**
   * @private
   * @param {HTMLElement | null} button
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async runTrial(button, signal) {
    const changes = this.changes;
    const response = await postForm(this.form, button, signal);
    const answer = document.createElement("div");
    await showResponse(response, answer);
    if (signal.aborted) return;
    this.reply.replaceChildren(...answer.childNodes);
    if (changes !== this.changes) this.markOutdated();
    else this.reply.scrollIntoView({ block: "nearest" });
  }

  /**
   * @private
   * @param {HTMLElement | null} button
   * @returns {Promise<void>}
   */
  async submit(button) {
    const { form } = this;
    if (button instanceof HTMLButtonElement && button.name === "confirmed_language") {
      form.language.value = button.value;
      form.language.dispatchEvent(new Event("change"));
    }
    this.storage.set("request", form.request.value);
    const response = await postForm(form, button);
    if (response.redirected) {
      this.storage.set("request", null);
      form.request.value = newRequestKey();
      if (form.based_on.value) this.forgetOrigin();
    } else {
      this.renewAssignmentChoice(await parsePage(response.clone()));
    }
    await showResponse(response, this.reply);
    // Not on an answer, which a second press of Enter would give unread.
    for (const question of findAll("#language-question", this.reply)) question.focus();
  }

  /**
   * Assignments may have opened or closed since this page was made.
   * @private
   * @param {Document} refusal
   * @returns {void}
   */
  renewAssignmentChoice(refusal) {
    const [own] = findAll("#assignment-choice", this.form);
    const current = refusal.getElementById("assignment-choice");
    if (!current) return;
    own.replaceWith(current);
    showTimesInBrowserZone(current);
  }

  /**
   * So that asking for the earlier submission's code gives that again, and not what became of it.
   * @private
   * @returns {void}
   */
  forgetOrigin() {
    if (document.getElementById("hidden-draft")) return; // It was not edited, and the draft is other code.
    this.form.based_on.value = "";
    this.draft.noteChange();
    this.draft.save();
  }

  /**
   * @private
   * @param {{isTrial: boolean, control: AbortController} | null} running
   * @returns {void}
   */
  setRunning(running) {
    this.running = running;
    for (const button of findAll("[formaction]", this.form)) {
      button.setAttribute("aria-disabled", `${running !== null}`);
    }
    this.submitButton.setAttribute("aria-disabled", `${running !== null && !running.isTrial}`);
  }

  /**
   * @private
   * @returns {void}
   */
  markOutdated() {
    for (const question of findAll("#language-question", this.reply)) question.remove();
    for (const trial of findAll(".trial:not(.outdated)", this.reply)) {
      const note = document.createElement("p");
      note.className = "note";
      note.textContent = "You have changed something since this trial.";
      trial.classList.add("outdated");
      trial.prepend(note);
    }
  }
}
