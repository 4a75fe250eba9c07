// Times on a page.

/**
 * The server writes times in the course's zone. That text becomes the tooltip.
 * @param {ParentNode} within
 * @returns {void}
 */
export function showTimesInBrowserZone(within) {
  for (const time of within.querySelectorAll("time")) {
    const date = new Date(time.dateTime);
    const isThisYear = date.getFullYear() === new Date().getFullYear();
    if (!time.title) time.title = time.textContent || "";
    time.textContent = date.toLocaleString(undefined, {
      year: isThisYear ? undefined : "numeric",
      month: "short",
      day: "numeric",
      hour: "2-digit",
      minute: "2-digit",
      hourCycle: "h23",
      timeZoneName: "short",
    });
  }
}
