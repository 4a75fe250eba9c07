// Saves what a problem's form holds as the user's draft, which the server puts into the page the next time. Until the
// server has a change, as when it is away or the session has ended, the tab's own storage holds it.

import { findAll, parsePage, SECOND, tryFetch } from "./helpers.js";

const SAVE_AFTER = 3 * SECOND;
const RETRY_AFTER = 15 * SECOND;
/** Browsers finish a request after its page has gone only if it is under 64 KB. */
const MOST_KEPT_ALIVE = 60000;
/** Saving again will not help: another sign-in, a problem that is gone, or an exam that has begun. */
const LASTING_REFUSALS = [403, 404, 409];
const MOST_UNANSWERED = 3;
const FIELDS = ["source", "language", "input", "based_on"];

/** @typedef {import("./tab-storage.js").TabStorage} TabStorage */
/** @typedef {{fields: Record<string, string>, seen: string}} Unsaved `seen` is as in `Draft`. */

export class Draft {
  /**
   * @param {HTMLFormElement} form
   * @param {TabStorage} storage
   */
  constructor(form, storage) {
    this.form = form;
    this.storage = storage;
    this.state = findAll("#draft-state", form)[0];
    this.refusal = findAll("#draft-refusal", form)[0];
    this.question = findAll("#draft-question", form)[0];
    /** When the server saved the last draft that this tab knows. It replaces no other. */
    this.seen = form.saved_at.defaultValue;
    /** The same for the draft that the question is about. */
    this.other = "";
    /** @type {Record<string, string> | null} */
    this.unsaved = null;
    this.isHeldInTab = false;
    this.timer = 0;
    this.lastSave = Promise.resolve();

    form.addEventListener("focusout", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
    findAll("#keep-own-draft", form)[0].addEventListener("click", () => this.keepOwn());
    findAll("#keep-other-draft", form)[0].addEventListener("click", () => this.keepOther());
  }

  /**
   * Brings back a change that the server may not have got, or got only after it had written this page.
   * @returns {void}
   */
  restore() {
    /** @type {Unsaved | null} */
    const saved = this.storage.get("saved");
    /** @type {Unsaved | null} */
    const held = this.storage.get("unsaved") || (saved && Number(saved.seen) > Number(this.seen) ? saved : null);
    if (!held) return;
    const { based_on: basedOn, language } = this.form;
    const codeWasAskedFor = new URLSearchParams(location.search).has("from");
    if (!codeWasAskedFor || held.fields.based_on === basedOn.value) {
      const offered = language.value;
      for (const name of FIELDS) this.form[name].value = held.fields[name];
      if (!language.value) language.value = offered;
    }
    this.seen = held.seen;
    this.hold(held.fields);
    this.save();
  }

  /** @returns {void} */
  noteChange() {
    const fields = Object.fromEntries(FIELDS.map((name) => [name, this.form[name].value]));
    this.hold(fields);
    if (!this.state.classList.contains("unsaved")) this.state.textContent = "";
    this.saveIn(SAVE_AFTER);
  }

  /**
   * One save follows another, so that an earlier text never overtakes a later one.
   * @returns {Promise<void>} It never fails.
   */
  save() {
    this.lastSave = this.lastSave.then(() => this.send());
    return this.lastSave;
  }

  /**
   * @private
   * @returns {void}
   */
  keepOwn() {
    this.seen = this.other;
    this.question.hidden = true;
    this.save();
  }

  /**
   * @private
   * @returns {void}
   */
  keepOther() {
    this.hold(null);
    const address = new URL(location.href);
    address.searchParams.delete("from");
    address.hash = "";
    location.replace(address);
  }

  /**
   * @private
   * @param {Record<string, string> | null} fields
   * @returns {void}
   */
  hold(fields) {
    this.unsaved = fields;
    this.isHeldInTab = this.storage.set("unsaved", fields && { fields, seen: this.seen });
  }

  /**
   * @private
   * @param {number} delay
   * @returns {void}
   */
  saveIn(delay) {
    if (this.timer) return;
    this.timer = setTimeout(() => {
      this.timer = 0;
      this.save();
    }, delay);
  }

  /**
   * @private
   * @param {Record<string, string>} fields
   * @returns {Promise<Response | null>}
   */
  post(fields) {
    const body = new FormData();
    for (const name of ["token", "opened_at"]) body.append(name, this.form[name].value);
    for (const name of FIELDS) body.append(name, fields[name]);
    body.append("saved_at", this.seen);
    const keepalive = new Blob(Object.values(fields)).size < MOST_KEPT_ALIVE;
    return tryFetch(`${this.form.getAttribute("action")}/draft`, { method: "POST", body, keepalive });
  }

  /**
   * @private
   * @returns {Promise<void>}
   */
  async send() {
    const sent = this.unsaved;
    if (!sent) return;
    /** @type {string[]} Code from this tab that the server may have saved without the tab hearing of it. */
    const unanswered = this.storage.get("unanswered") || [];
    this.storage.set("unanswered", [...new Set([...unanswered, sent.source])].slice(-MOST_UNANSWERED));
    const response = await this.post(sent);
    const savedAt = response && response.headers.get("saved-at");
    if (!response || !savedAt) {
      await this.showFailure(response);
      return;
    }
    const storedCode = await response.text().catch(() => ""); // Until then, the browser counts it as under way.
    this.storage.set("unanswered", null);
    if (!response.ok && !unanswered.includes(storedCode)) {
      this.askWhichToKeep(storedCode, savedAt);
      return;
    }
    this.seen = savedAt;
    if (response.ok) this.storage.set("saved", { fields: sent, seen: savedAt });
    this.hold(response.ok && this.unsaved === sent ? null : this.unsaved);
    if (response.ok) this.showSaved();
    else await this.send();
  }

  /**
   * @private
   * @returns {void}
   */
  showSaved() {
    this.question.hidden = true;
    this.refusal.hidden = true;
    this.state.classList.remove("unsaved");
    this.state.textContent = this.unsaved ? "" : "Draft saved";
  }

  /**
   * @private
   * @param {string} otherCode
   * @param {string} savedAt
   * @returns {void}
   */
  askWhichToKeep(otherCode, savedAt) {
    this.other = savedAt;
    findAll("pre", this.question)[0].textContent = otherCode;
    this.question.hidden = false;
    this.refusal.hidden = true;
    this.state.classList.add("unsaved");
    this.state.textContent = "Draft not saved";
  }

  /**
   * @private
   * @param {Response | null} response
   * @returns {Promise<void>}
   */
  async showFailure(response) {
    const page = response && (await parsePage(response).catch(() => null));
    const isLasting = response !== null && LASTING_REFUSALS.includes(response.status);
    this.state.classList.add("unsaved");
    this.state.textContent = this.isHeldInTab && !isLasting ? "Draft only in this tab" : "Draft not saved";
    this.saveIn(RETRY_AFTER);
    if (!isLasting || !this.refusal.hidden) return;
    const answer = page && page.getElementById("answer");
    this.refusal.textContent = `What you type here is not being saved. ${answer ? answer.textContent : "Copy it."}`;
    this.refusal.hidden = false;
    this.question.hidden = true;
  }
}
