// What the site and the offline report share: tables that sort, and links to folded submissions.
"use strict";

const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * @param {HTMLTableCellElement} cell
 * @returns {number}
 */
function scoreOf(cell) {
  const noScore = -1; // Sorts below a score of zero.
  return Number(cell.dataset.sort || noScore);
}

/**
 * Cells with `data-sort` compare by that number, and others by their text.
 * @param {HTMLTableCellElement} first
 * @param {HTMLTableCellElement} second
 * @returns {number}
 */
function compareCells(first, second) {
  if (first.dataset.sort !== undefined) return scoreOf(first) - scoreOf(second);
  return collator.compare(first.textContent || "", second.textContent || "");
}

/**
 * @param {HTMLTableSectionElement} body
 * @param {number} column
 * @param {"ascending" | "descending"} order
 * @returns {void}
 */
function sortRows(body, column, order) {
  const sign = order === "ascending" ? 1 : -1;
  const rows = [...body.rows];
  rows.sort((first, second) => sign * compareCells(first.cells[column], second.cells[column]));
  body.append(...rows);
}

/**
 * Turns each heading into a button that sorts by its column. A second click reverses the order.
 * @param {HTMLTableElement} table
 * @returns {void}
 */
function makeSortable(table) {
  if (!table.tHead) return;
  const headings = [...table.tHead.rows[0].cells];
  for (const [column, heading] of headings.entries()) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const order = heading.ariaSort === "ascending" ? "descending" : "ascending";
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = order;
      sortRows(table.tBodies[0], column, order);
    });
  }
}

/**
 * Opens the `details` element that the address points at, such as a submission in the report.
 * @returns {void}
 */
function unfoldLinkTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (target) target.setAttribute("open", "");
}

for (const table of document.querySelectorAll("table")) {
  if (table.classList.contains("sortable")) makeSortable(table);
}
addEventListener("hashchange", unfoldLinkTarget);
unfoldLinkTarget();
