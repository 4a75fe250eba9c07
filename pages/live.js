// Parts of a page that keep themselves up to date.

import { SECOND, findAll, parsePage, sleep, tryFetch } from "./helpers.js";
import { showTimesInBrowserZone } from "./times.js";

const TOO_MANY_REQUESTS = 429;
const FIRST_SERVER_ERROR = 500;

/**
 * Fetches a part of the page again every `data-refresh` seconds. When the server's page no longer has that part, as
 * when a progress bar is done, the whole page is reloaded.
 * @param {HTMLElement} part
 * @returns {Promise<void>}
 */
export async function refreshPeriodically(part) {
  const defaultSeconds = 0.7;
  const interval = Number(part.dataset.refresh || defaultSeconds) * SECOND;
  for (;;) {
    await sleep(interval);
    if (document.hidden) continue;
    const response = await tryFetch(location.href);
    if (!response || response.status === TOO_MANY_REQUESTS || response.status >= FIRST_SERVER_ERROR) continue;
    const page = await parsePage(response);
    const freshPart = page.getElementById(part.id);
    if (!freshPart) {
      location.reload();
      return;
    }
    showTimesInBrowserZone(freshPart);
    if (freshPart.innerHTML !== part.innerHTML) part.replaceChildren(...freshPart.childNodes);
  }
}

/** @returns {Promise<boolean>} */
async function daemonAnswers() {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), 5 * SECOND);
  const response = await tryFetch("/static/icon.svg", {
    method: "HEAD",
    cache: "no-store",
    credentials: "omit",
    signal: timeout.signal,
  });
  return response !== null && response.status < FIRST_SERVER_ERROR;
}

/**
 * Shows the notice for as long as the daemon does not answer.
 * @param {HTMLElement} notice
 * @returns {Promise<void>}
 */
export async function watchDaemon(notice) {
  const pageUpdatesItself = document.querySelector("[data-refresh], [data-events]") !== null;
  for (;;) {
    const checkOften = pageUpdatesItself || !notice.hidden;
    await sleep(checkOften ? 2 * SECOND : 10 * SECOND);
    if (document.hidden) continue;
    const isReachable = await daemonAnswers();
    notice.toggleAttribute("hidden", isReachable);
  }
}

/**
 * The same element that submission.html makes for a test.
 * @param {{name: string, verdict: string}} test
 * @returns {HTMLElement}
 */
function testItem(test) {
  const verdict = document.createElement("b");
  verdict.textContent = test.verdict;
  const item = document.createElement("li");
  item.className = test.verdict === "AC" ? "good" : "bad";
  item.append(verdict, " " + test.name);
  return item;
}

/**
 * Lists a submission's tests as they finish, from the stream at `data-events`, and reloads the page for the verdict.
 * @param {HTMLElement} panel
 * @returns {void}
 */
export function showTestsLive(panel) {
  const events = new EventSource(panel.dataset.events || "");
  const [list] = findAll(".tests", panel);
  // A stream that connects again starts from the first test.
  events.addEventListener("open", () => list.replaceChildren());
  events.addEventListener("test", (event) => list.append(testItem(JSON.parse(event.data))));
  events.addEventListener("done", () => {
    events.close();
    location.reload();
  });
  // The browser does not connect again after an error page, which a proxy sends while the daemon restarts.
  events.addEventListener("error", () => {
    if (events.readyState === EventSource.CLOSED) setTimeout(() => location.reload(), 3 * SECOND);
  });
}
