// Tells of a new clarification on any page, and keeps a contest's own page up to date.

import { findAll, parsePage, tryFetch } from "./helpers.js";
import { listenWhileVisible } from "./streams.js";

/**
 * @param {Element} element
 * @returns {boolean}
 */
function isBeingWrittenIn(element) {
  return [...element.querySelectorAll("textarea")].some((area) => area.value || area === document.activeElement);
}

/**
 * Gives each element with `data-part` the children that it has on the server now. What is being written stays.
 * @param {(within: ParentNode) => void} enhance
 * @returns {Promise<void>}
 */
async function refreshParts(enhance) {
  const response = await tryFetch(location.href);
  if (!response || !response.ok) return;
  const page = await parsePage(response);
  for (const part of findAll("[data-part]")) {
    const fresh = page.getElementById(part.id);
    if (!fresh) continue;
    if (part instanceof HTMLSelectElement) {
      if (part.length !== fresh.children.length) part.innerHTML = fresh.innerHTML;
      continue;
    }
    enhance(fresh);
    const kept = [...part.children].filter(isBeingWrittenIn);
    for (const child of [...part.children]) {
      if (!kept.includes(child)) child.remove();
    }
    // Moving an element would take the focus from it, so the others go around it.
    for (const child of [...fresh.children]) {
      if (kept.length > 0 && kept[0].id === child.id) kept.shift();
      else part.insertBefore(child, kept[0] || null);
    }
  }
}

/**
 * @param {HTMLElement} notice Its `data-contest` is the address of the contest.
 * @param {(within: ParentNode) => void} enhance
 * @returns {void}
 */
export function followNews(notice, enhance) {
  const contest = notice.dataset.contest || "";
  const key = "last clarification of " + contest;
  const [list] = findAll("[data-last-message]");
  let seen = Number(list ? list.dataset.lastMessage : 0);
  let refreshed = Promise.resolve();
  try {
    seen = seen || Number(localStorage.getItem(key));
  } catch {
    // A browser may refuse storage. The notice then shows on each page.
  }
  listenWhileVisible(() => contest + "/news", (event) => {
    const last = Number(event.data);
    notice.hidden = last <= seen;
    if (!list) return;
    refreshed = refreshed.then(() => refreshParts(enhance));
    try {
      localStorage.setItem(key, String(last));
    } catch {
      // As above.
    }
  });
}
