// Forms that are sent without leaving the page, so that an error loses nothing that they hold.

import { removeChangedFiles } from "./files.js";
import { parsePage } from "./helpers.js";

const PAYLOAD_TOO_LARGE = 413;

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button The one that was pressed, which may have an address and a value of its own.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export function postForm(form, button, signal) {
  const body = new FormData(form);
  if (button instanceof HTMLButtonElement && button.name) body.append(button.name, button.value);
  const action = (button && button.getAttribute("formaction")) || form.getAttribute("action") || "";
  // A form that may have more fields than a multipart body can says so.
  if (form.getAttribute("enctype") === "application/x-www-form-urlencoded") {
    const fields = new URLSearchParams([...body].map(([name, value]) => [name, String(value)]));
    return fetch(action, { method: "POST", body: fields, signal });
  }
  return fetch(action, { method: "POST", body, signal });
}

/**
 * @param {string[]} names Of the files that `removeChangedFiles` took out.
 * @returns {string}
 */
export function changedFilesText(names) {
  const fate = "changed, moved or deleted after you chose";
  if (names.length === 1) return `Nothing was sent: ${names[0]} was ${fate} it. Choose it again.`;
  return `Nothing was sent: ${names.join(", ")} were ${fate} them. Choose them again.`;
}

/**
 * What to say when `postForm` has failed.
 * @param {HTMLFormElement} form
 * @returns {Promise<string>}
 */
export async function whyNotSent(form) {
  const changed = await removeChangedFiles(form);
  if (changed.length === 0) return "The server did not answer. Check the connection, and try again.";
  return changedFilesText(changed);
}

/**
 * Says why nothing was sent, until other files are chosen.
 * @param {HTMLFormElement} form
 * @param {HTMLElement} reply
 * @param {string} text
 * @returns {void}
 */
export function showNotSent(form, reply, text) {
  const notice = document.createElement("p");
  notice.className = "notice bad";
  notice.textContent = text;
  reply.replaceChildren(notice);
  reply.scrollIntoView({ block: "nearest" });
  form.addEventListener("fileschange", () => notice.remove(), { once: true });
}

/**
 * Loads a page anew even if it is the current one, where `assign` might only scroll.
 * @param {string} url
 * @returns {void}
 */
function loadPage(url) {
  const [currentUrl] = location.href.split("#");
  if (url === currentUrl) location.reload();
  else location.assign(url);
}

/**
 * Shows another page's content in place of this one's. Going back, or a reload, brings this one again.
 * @param {Document} page
 * @param {HTMLElement} content
 * @returns {void}
 */
function replacePage(page, content) {
  const own = document.getElementById("content");
  if (own) own.replaceWith(content);
  document.title = page.title;
  history.pushState(null, "", location.href);
  addEventListener("popstate", () => location.reload());
  scrollTo(0, 0);
  content.tabIndex = -1;
  content.focus({ preventScroll: true });
}

/**
 * @param {Response} response
 * @param {string} name
 * @returns {Promise<void>}
 */
async function saveAs(response, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = name;
  link.click();
}

/**
 * Follows a redirect, and saves a download. Of a page with an `#answer`, such as an error's, that goes into `reply`. Any
 * other page replaces this one.
 * @param {Response} response
 * @param {HTMLElement} reply
 * @param {(within: ParentNode) => void} [enhance] Is given what has been put into the page.
 * @returns {Promise<void>}
 */
export async function showResponse(response, reply, enhance = () => {}) {
  if (response.redirected) {
    loadPage(response.url);
    reply.textContent = "";
    return;
  }
  const [, encodedName] = (response.headers.get("content-disposition") || "").split("UTF-8''");
  if (encodedName) {
    await saveAs(response, decodeURIComponent(encodedName));
    reply.textContent = `Downloaded ${decodeURIComponent(encodedName)}.`;
    return;
  }
  const page = await parsePage(response);
  const answer = page.getElementById("answer");
  const content = page.getElementById("content");
  if (answer) {
    reply.replaceChildren(answer);
    enhance(answer);
    reply.scrollIntoView({ block: "nearest" });
  } else if (content) {
    replacePage(page, content);
    enhance(content);
  } else {
    const isTooLarge = response.status === PAYLOAD_TOO_LARGE;
    reply.textContent = isTooLarge ? "That is too large to send." : "The server is busy. Try again.";
  }
}

/**
 * @param {HTMLFormElement} form
 * @returns {HTMLElement} Where the server's answers to it are to go.
 */
export function addReplyArea(form) {
  const reply = document.createElement("div");
  reply.className = "reply";
  reply.setAttribute("aria-live", "polite");
  form.append(reply);
  return reply;
}

/**
 * @param {HTMLFormElement} form
 * @param {(within: ParentNode) => void} enhance
 * @returns {void}
 */
export function answerInline(form, enhance) {
  const reply = addReplyArea(form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    const sent = postForm(form, event.submitter); // First, since the last reply may have added a field.
    reply.textContent = "Working…";
    try {
      await showResponse(await sent, reply, enhance);
    } catch {
      showNotSent(form, reply, await whyNotSent(form));
    } finally {
      form.removeAttribute("aria-busy");
    }
  });
}
