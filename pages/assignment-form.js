// The rows of problems in an assignment's form.

import { findAll } from "./helpers.js";

/**
 * Adds an empty row like the last.
 * @returns {void}
 */
function addRow() {
  const rows = findAll("#assignment .part");
  const last = rows[rows.length - 1];
  const row = /** @type {HTMLElement} */ (last.cloneNode(true));
  const [problem, points] = findAll("[name]", row);
  problem.setAttribute("name", `problem_${rows.length}`);
  points.setAttribute("name", `points_${rows.length}`);
  last.after(row);
  if (problem instanceof HTMLSelectElement) problem.value = "";
  problem.focus();
}

/**
 * The page comes with spare rows for browsers without scripts. The button takes their place.
 * @param {HTMLElement} button
 * @returns {void}
 */
function addRowsOnDemand(button) {
  for (const row of findAll("#assignment .part").slice(1)) {
    const problem = row.querySelector("select");
    if (problem && !problem.value) row.remove();
  }
  button.addEventListener("click", addRow);
  button.hidden = false;
}

findAll("#more-problems").forEach(addRowsOnDemand);
