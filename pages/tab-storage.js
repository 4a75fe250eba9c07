// What one user holds in this tab for one form. It outlasts a reload and a new sign-in, and goes with the tab.

const PREFIX = "judge-draft ";

/** A browser may refuse storage, and then this holds nothing. */
export class TabStorage {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    const owner = `${PREFIX}${form.dataset.draftOwner} `;
    this.prefix = `${owner}${form.getAttribute("action")} `;
    try {
      // What is left is another user's, or from before an exam.
      for (const key of Object.keys(sessionStorage)) {
        if (key.startsWith(PREFIX) && !key.startsWith(owner)) sessionStorage.removeItem(key);
      }
    } catch {
      // There is no storage, and so nothing to remove.
    }
  }

  /**
   * @param {string} name
   * @returns {any} Null if there is none.
   */
  get(name) {
    try {
      return JSON.parse(sessionStorage.getItem(this.prefix + name) || "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} name
   * @param {unknown} value Null removes it.
   * @returns {boolean} Whether it is held.
   */
  set(name, value) {
    try {
      sessionStorage.removeItem(this.prefix + name);
      if (value !== null) sessionStorage.setItem(this.prefix + name, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}
