// What the site and the offline report share: tables that sort and can be searched, and links to what is folded.
"use strict";

const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * @param {HTMLTableCellElement} cell
 * @returns {number}
 */
function scoreOf(cell) {
  const noScore = -1; // Sorts below a score of zero.
  const score = parseFloat(cell.dataset.sort || "");
  return Number.isNaN(score) ? noScore : score;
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
      table.dispatchEvent(new Event("sorted"));
    });
  }
}

/**
 * @param {string} text
 * @returns {string} In lower case and without accents.
 */
function searchable(text) {
  return text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
}

/**
 * Leaves the rows that have each word in their student's name, id or section.
 * @param {HTMLTableRowElement[]} rows
 * @param {string} query
 * @param {number} most Of those, only so many show.
 * @returns {number} How many have the words.
 */
function showMatchingRows(rows, query, most) {
  const words = searchable(query).split(/[\s,]+/);
  let found = 0;
  for (const row of rows) {
    const text = searchable([...row.querySelectorAll(".who, .section")].map((part) => part.textContent).join(" "));
    const matches = words.every((word) => text.includes(word));
    if (matches) found += 1;
    const hidden = !matches || found > most;
    if (row.hidden !== hidden) row.hidden = hidden;
  }
  return found;
}

/**
 * Puts a search field above a long table of students. Enter goes to the first that is found. With `data-most-rows`,
 * only so many rows show until the reader asks for all.
 * @param {HTMLTableElement} table
 * @returns {void}
 */
function makeSearchable(table) {
  const fewestRows = 10;
  const rows = [...table.tBodies[0].rows];
  if (rows.length < fewestRows || !table.parentElement) return;
  const field = document.createElement("input");
  field.type = "search";
  const amount = document.createElement("output");
  const label = document.createElement("label");
  label.append("Find a student", field);
  const finder = document.createElement("div");
  finder.className = "finder";
  finder.append(label, amount);
  table.parentElement.before(finder);

  let most = Number(table.dataset.mostRows || Infinity);
  const showAll = document.createElement("button");
  showAll.className = "why";
  showAll.textContent = "Show all";
  if (most < rows.length) finder.append(showAll);

  const search = () => {
    const found = showMatchingRows([...table.tBodies[0].rows], field.value, most);
    amount.textContent = found === rows.length ? `${found} students` : `${found} of ${rows.length}`;
    if (found > most) amount.textContent += `; the first ${most} show`;
    showAll.hidden = found <= most;
  };
  search();
  field.addEventListener("input", search);
  table.addEventListener("sorted", search);
  showAll.addEventListener("click", () => {
    most = Infinity;
    search();
  });
  field.addEventListener("keydown", (event) => {
    const link = table.querySelector("tbody tr:not([hidden]) a");
    if (event.key !== "Enter" || !(link instanceof HTMLElement)) return;
    event.preventDefault();
    link.focus();
  });
  addEventListener("hashchange", () => {
    const target = rows.find((row) => "#" + row.id === location.hash);
    if (!target || !target.hidden) return;
    field.value = "";
    search();
    target.scrollIntoView();
  });
}

/**
 * Notes in the address which pair a link was followed from, so that going back opens it again.
 * @param {Element} pair
 * @returns {void}
 */
function rememberOnLeaving(pair) {
  pair.addEventListener("click", (event) => {
    if (event.target instanceof HTMLAnchorElement) history.replaceState(null, "", "#" + pair.id);
  });
}

/**
 * Opens the `details` element that the address points at, such as a submission in the report.
 * @returns {void}
 */
function unfoldLinkTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
}

for (const table of document.querySelectorAll("table")) {
  if (table.classList.contains("sortable")) makeSortable(table);
  if (table.hasAttribute("data-find")) makeSearchable(table);
}
document.querySelectorAll(".pair").forEach(rememberOnLeaving);
addEventListener("hashchange", unfoldLinkTarget);
unfoldLinkTarget();
