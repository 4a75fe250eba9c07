// Saves what a problem's form holds as the user's draft, which the server puts into the page the next time. Until the
// server has a change, as when it is away or the session has ended, the tab's own storage holds it.

import { SECOND, tryFetch } from "./helpers.js";

const SAVE_AFTER = 3 * SECOND;
const RETRY_AFTER = 15 * SECOND;
/** A save that was on its way can reach the server this long after a later change was made. */
const SLOWEST_SAVE = 30 * SECOND;
/** Browsers finish a request after its page has gone only if it is under 64 KB. */
const MOST_KEPT_ALIVE = 60000;
const FIELDS = ["source", "language", "input", "based_on"];

/** @typedef {import("./tab-storage.js").TabStorage} TabStorage */
/** @typedef {{fields: Record<string, string>, at: number}} Unsaved `at` is by the server's clock. */

export class Draft {
  /**
   * @param {HTMLFormElement} form
   * @param {TabStorage} storage
   * @param {HTMLElement} state Where it says whether it is saved.
   */
  constructor(form, storage, state) {
    this.form = form;
    this.storage = storage;
    this.state = state;
    this.clockLead = Number(form.opened_at.value) - Date.now();
    /** @type {Unsaved | null} */
    this.unsaved = null;
    this.isHeldInTab = false;
    this.timer = 0;
    this.lastSave = Promise.resolve();

    form.addEventListener("focusout", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
  }

  /**
   * Brings back a change that the server never got, unless it has got a later one from elsewhere.
   * @returns {void}
   */
  restore() {
    /** @type {Unsaved | null} */
    const held = this.storage.get("unsaved");
    if (!held) return;
    if (held.at + SLOWEST_SAVE < Number(this.form.dataset.savedAt)) {
      this.storage.set("unsaved", null);
      return;
    }
    const { based_on: basedOn, language } = this.form;
    const codeWasAskedFor = new URLSearchParams(location.search).has("from");
    if (!codeWasAskedFor || held.fields.based_on === basedOn.value) {
      const offered = language.value;
      for (const name of FIELDS) this.form[name].value = held.fields[name];
      if (!language.value) language.value = offered;
    }
    this.hold({ fields: held.fields, at: held.at });
    this.save();
  }

  /** @returns {void} */
  noteChange() {
    const fields = Object.fromEntries(FIELDS.map((name) => [name, this.form[name].value]));
    this.hold({ fields, at: Date.now() + this.clockLead });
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
   * @param {Unsaved | null} unsaved
   * @returns {void}
   */
  hold(unsaved) {
    this.unsaved = unsaved;
    this.isHeldInTab = this.storage.set("unsaved", unsaved);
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
   * @returns {Promise<void>}
   */
  async send() {
    const sent = this.unsaved;
    if (!sent) return;
    const body = new FormData();
    for (const name of ["token", "opened_at"]) body.append(name, this.form[name].value);
    for (const name of FIELDS) body.append(name, sent.fields[name]);
    const keepalive = new Blob(Object.values(sent.fields)).size < MOST_KEPT_ALIVE;
    const response = await tryFetch(`${this.form.getAttribute("action")}/draft`, { method: "POST", body, keepalive });
    const isSaved = response !== null && response.ok;
    if (response) await response.text().catch(() => ""); // Until then, the browser counts it as under way.

    this.state.classList.toggle("unsaved", !isSaved);
    if (!isSaved) {
      this.state.textContent = this.isHeldInTab ? "Draft only in this tab" : "Draft not saved";
      this.saveIn(RETRY_AFTER);
    } else if (this.unsaved === sent) {
      this.hold(null);
      this.state.textContent = "Draft saved";
    }
  }
}
