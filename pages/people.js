// Finding and choosing people in the list.

import { findAll } from "./helpers.js";

/**
 * Adds a field that narrows the table as one types, and a box that ticks all the rows that are left.
 * @param {HTMLElement} tools
 * @returns {void}
 */
function offerSearch(tools) {
  const search = tools.querySelector("input[type=search]");
  const tickAll = tools.querySelector("input[type=checkbox]");
  const rows = findAll("#people tbody tr");
  const tickShown = () => {
    for (const row of rows) {
      const box = row.querySelector("input");
      if (box && tickAll instanceof HTMLInputElement) box.checked = tickAll.checked && !row.hidden;
    }
  };
  if (tickAll) tickAll.addEventListener("change", tickShown);
  if (search instanceof HTMLInputElement) {
    search.addEventListener("input", () => {
      const wanted = search.value.trim().toLowerCase();
      for (const row of rows) row.hidden = !(row.textContent || "").toLowerCase().includes(wanted);
      if (tickAll instanceof HTMLInputElement && tickAll.checked) tickShown();
    });
  }
  tools.hidden = false;
}

findAll("#people-tools").forEach(offerSearch);
