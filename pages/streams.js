// Server-sent events for a page that stays open for hours.

import { SECOND } from "./helpers.js";

/**
 * Listens while the page is visible, since a browser keeps only six connections to a host. It connects again after any
 * failure, which a browser does not do by itself after an error page.
 * @param {() => string} address Is asked for each connection.
 * @param {(event: MessageEvent) => void} onMessage
 * @param {(isConnected: boolean) => void} [onState]
 * @returns {void}
 */
export function listenWhileVisible(address, onMessage, onState = () => {}) {
  /** @type {EventSource | null} */
  let source = null;

  /** @returns {void} */
  function close() {
    if (source) source.close();
    source = null;
  }

  /** @returns {void} */
  function follow() {
    if (document.hidden) close();
    if (document.hidden || source) return;
    source = new EventSource(address());
    source.addEventListener("message", onMessage);
    source.addEventListener("open", () => onState(true));
    source.addEventListener("error", () => {
      close();
      onState(false);
      setTimeout(follow, (1 + 3 * Math.random()) * SECOND); // Not all at once after a restart.
    });
  }

  document.addEventListener("visibilitychange", follow);
  addEventListener("pagehide", close);
  addEventListener("pageshow", follow);
  follow();
}
