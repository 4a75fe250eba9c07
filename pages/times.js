// Times on a page. The server writes each in the zone that it names, which is also the one in which forms and filters
// are read. So that text stays, and everyone sees the same dates.

/**
 * @param {Date} date
 * @returns {string} As the browser's clock shows it, in the server's notation: `2027-01-15 23:59`.
 */
function onOwnClock(date) {
  /** @param {number} number */
  const padded = (number) => String(number).padStart(2, "0");
  const day = `${date.getFullYear()}-${padded(date.getMonth() + 1)}-${padded(date.getDate())}`;
  return `${day} ${padded(date.getHours())}:${padded(date.getMinutes())}`;
}

/**
 * Adds the browser's own time where that differs: as a tooltip, and outside tables also in sight.
 * @param {ParentNode} within
 * @returns {void}
 */
export function showTimesInBrowserZone(within) {
  for (const time of within.querySelectorAll("time")) {
    const own = onOwnClock(new Date(time.dateTime));
    const written = time.textContent || "";
    if (time.title || written.startsWith(own)) continue;
    time.title = `${own} your time`;
    if (time.closest("table")) continue;
    const [day, clock] = own.split(" ");
    const hint = document.createElement("small");
    hint.className = "own-time";
    hint.textContent = `(${written.startsWith(day) ? clock : own} your time)`;
    time.append(" ", hint);
  }
}
