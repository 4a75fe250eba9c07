// Parts of a page that keep themselves up to date.

import { SECOND, findAll, parsePage, sleep, tryFetch } from "./helpers.js";
import { showTimesInBrowserZone } from "./times.js";

const TOO_MANY_REQUESTS = 429;
const FIRST_SERVER_ERROR = 500;

/**
 * Replaces only the children that have changed, so that the others keep the focus and what is open in them.
 * @param {Element} own
 * @param {Element} fresh
 * @returns {void}
 */
function updateChildren(own, fresh) {
  const freshChildren = [...fresh.children];
  if (freshChildren.length !== own.children.length) {
    own.replaceChildren(...freshChildren);
    return;
  }
  for (const [index, freshChild] of freshChildren.entries()) {
    const child = own.children[index];
    if (child.isEqualNode(freshChild)) continue;
    const hadFocus = child.contains(document.activeElement);
    child.replaceWith(freshChild);
    const [control] = findAll("a, button", freshChild);
    if (hadFocus && control) control.focus({ preventScroll: true });
  }
}

/**
 * Fetches a part of the page again every `data-refresh` seconds, and with it the elements that have `data-live` and an
 * id. Those stay where they are, as the rows of a sorted table must. When the server's page no longer has the part, as
 * when a progress bar is done, the whole page is reloaded.
 * @param {HTMLElement} part
 * @returns {Promise<void>}
 */
export async function refreshPeriodically(part) {
  const defaultSeconds = 0.7;
  const interval = Number(part.dataset.refresh || defaultSeconds) * SECOND;
  const restPerWork = 3; // A large page must not keep the server from judging.
  let took = 0;
  for (;;) {
    await sleep(Math.max(interval, restPerWork * took));
    if (document.hidden) continue;
    const start = performance.now();
    const response = await tryFetch(location.href);
    took = Math.min(performance.now() - start, 2 * SECOND);
    if (!response || response.status === TOO_MANY_REQUESTS || response.status >= FIRST_SERVER_ERROR) continue;
    const page = await parsePage(response);
    const freshPart = page.getElementById(part.id);
    if (!freshPart) {
      location.reload();
      return;
    }
    showTimesInBrowserZone(freshPart);
    if (freshPart.innerHTML !== part.innerHTML) part.replaceChildren(...freshPart.childNodes);
    for (const own of findAll("[data-live]")) {
      const fresh = page.getElementById(own.id);
      if (fresh) updateChildren(own, fresh);
    }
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
