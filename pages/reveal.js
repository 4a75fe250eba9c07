// Steps through the reveal by the keys of a keyboard or a presenter, and lets the rows glide to their new places.

import { findAll, parsePage, tryFetch } from "./helpers.js";

const LINK_OF_KEY = new Map([
  ["ArrowRight", "next"], [" ", "next"], ["PageDown", "next"], ["ArrowLeft", "previous"], ["PageUp", "previous"],
]);

/** @returns {Map<string | undefined, number>} By team. */
function rowTops() {
  return new Map(findAll("#reveal tbody tr").map((row) => [row.dataset.team, row.getBoundingClientRect().top]));
}

/**
 * @param {string} id That of the link to follow.
 * @returns {Promise<void>}
 */
async function takeStep(id) {
  const link = document.getElementById(id);
  if (!(link instanceof HTMLAnchorElement)) return;
  const response = await tryFetch(link.href);
  const fresh = response && (await parsePage(response)).getElementById("reveal");
  if (!fresh) {
    location.assign(link.href);
    return;
  }
  const before = rowTops();
  findAll("#reveal")[0].replaceWith(fresh);
  history.replaceState(null, "", response.url);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const after = rowTops();
  for (const row of findAll("#reveal tbody tr")) {
    const [from, to] = [before.get(row.dataset.team), after.get(row.dataset.team)];
    if (from === undefined || to === undefined || from === to) continue;
    row.animate({ transform: [`translateY(${from - to}px)`, "none"] }, { duration: 600, easing: "ease-in-out" });
  }
}

let steps = Promise.resolve();

/**
 * @param {Event} event
 * @param {string | undefined} id
 * @returns {void}
 */
function stepOn(event, id) {
  if (id !== "next" && id !== "previous") return;
  event.preventDefault();
  steps = steps.then(() => takeStep(id));
}

addEventListener("click", (event) => stepOn(event, event.target instanceof Element ? event.target.id : undefined));
addEventListener("keydown", (event) => {
  const isInForm = event.target instanceof Element && event.target.closest("form");
  if (!isInForm && !event.altKey && !event.ctrlKey && !event.metaKey) stepOn(event, LINK_OF_KEY.get(event.key));
});
