// A contest's clock, and its live scoreboard.

import { SECOND, findAll } from "./helpers.js";
import { listenWhileVisible } from "./streams.js";

/**
 * Counts from what the server said was left, so the browser's own time of day may be wrong.
 * @returns {void}
 */
function showCountdowns() {
  for (const clock of findAll("[data-countdown]")) {
    clock.dataset.until = clock.dataset.until || String(Date.now() + Number(clock.dataset.countdown));
    const seconds = Math.ceil((Number(clock.dataset.until) - Date.now()) / SECOND);
    const twoDigits = (/** @type {number} */ number) => String(Math.floor(number) % 60).padStart(2, "0");
    clock.textContent = `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
    if (clock.parentElement) clock.parentElement.hidden = seconds <= 0;
  }
}

/**
 * Hides the rows of other groups, and ranks the rest. Teams that tie have the same `data-tie`.
 * @param {HTMLTableElement} table
 * @returns {void}
 */
function rankRows(table) {
  const { group, own } = table.dataset;
  let count = 0;
  let rank = 0;
  let tie;
  for (const row of table.tBodies[0].rows) {
    row.classList.toggle("own", row.dataset.team === own);
    row.hidden = Boolean(group) && !(row.dataset.groups || "").split(" ").includes(group || "");
    if (row.hidden) continue;
    count += 1;
    if (row.dataset.tie !== tie) rank = count;
    tie = row.dataset.tie;
    if (row.cells[0].textContent !== String(rank)) row.cells[0].textContent = String(rank);
  }
}

/**
 * The rows that have not changed are still in order, so the others are put in among them from the top down.
 * @param {HTMLTableElement} table
 * @param {{whole: boolean, head: string, rows: {place: number, html: string}[]}} update
 * @returns {void}
 */
function applyUpdate(table, update) {
  const fresh = document.createElement("table");
  fresh.innerHTML = `${update.head}<tbody>${update.rows.map((row) => row.html).join("")}</tbody>`;
  if (table.caption && fresh.caption && !table.caption.isEqualNode(fresh.caption)) table.caption = fresh.caption;
  table.tHead = fresh.tHead;

  const body = table.tBodies[0];
  const changed = [...fresh.tBodies[0].rows];
  const teams = new Set(changed.map((row) => row.dataset.team));
  for (const row of [...body.rows]) {
    if (update.whole || teams.has(row.dataset.team)) row.remove();
  }
  changed.forEach((row, index) => body.insertBefore(row, body.rows[update.rows[index].place] || null));
  rankRows(table);
}

/**
 * @param {HTMLTableElement} table
 * @returns {void}
 */
function followBoard(table) {
  const address = () => {
    const url = new URL(table.dataset.stream || "", location.href);
    url.searchParams.set("since", table.dataset.version || "");
    return url.href;
  };
  const onMessage = (/** @type {MessageEvent} */ event) => {
    applyUpdate(table, JSON.parse(event.data));
    table.dataset.version = event.lastEventId;
  };
  rankRows(table);
  listenWhileVisible(address, onMessage, (isConnected) => {
    for (const notice of findAll("#board-lost")) notice.hidden = isConnected;
  });
}

showCountdowns();
setInterval(showCountdowns, SECOND / 2);
const board = document.getElementById("board");
if (board instanceof HTMLTableElement) followBoard(board);
