// What the other scripts share.

export const SECOND = 1000; // Timers count milliseconds.

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
export function findAll(selector, within = document) {
  const found = [];
  for (const element of within.querySelectorAll(selector)) {
    if (element instanceof HTMLElement) found.push(element);
  }
  return found;
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<Response | null>} Null if no answer came.
 */
export function tryFetch(url, options) {
  return fetch(url, options).catch(() => null);
}

/**
 * @param {Response} response
 * @returns {Promise<Document>}
 */
export async function parsePage(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}
