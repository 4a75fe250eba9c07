// Every page works without this. It typesets formulas, keeps pages up to date, and saves a page load here and there.
// The last lines say which attribute in a template asks for what.

const SECOND = 1000; // Timers count milliseconds.

const PAYLOAD_TOO_LARGE = 413;
const TOO_MANY_REQUESTS = 429;
const FIRST_SERVER_ERROR = 500;

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
function findAll(selector, within = document) {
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
function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<Response | null>} Null if no answer came.
 */
function tryFetch(url, options) {
  return fetch(url, options).catch(() => null);
}

/**
 * @param {Response} response
 * @returns {Promise<Document>}
 */
async function parsePage(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/**
 * The server writes times in the course's zone. That text becomes the tooltip.
 * @param {ParentNode} within
 * @returns {void}
 */
function showTimesInBrowserZone(within) {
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

/**
 * Only a problem's page loads KaTeX, and only where it is installed. Without it, formulas stay as their source.
 * @returns {void}
 */
function typesetFormulas() {
  const katex = Reflect.get(window, "katex");
  if (!katex) return;
  for (const code of findAll("code.math")) {
    const formula = document.createElement("span");
    katex.render(code.textContent, formula, {
      displayMode: code.classList.contains("display"),
      throwOnError: false,
      strict: false,
      maxSize: 20,
    });
    code.replaceWith(formula);
  }
}

/**
 * Makes a button copy the element that follows the button's parent. It selects the text and uses `execCommand`, because
 * `navigator.clipboard` needs TLS, which an exam room may lack.
 * @param {HTMLElement} button
 * @returns {void}
 */
function enableCopyButton(button) {
  button.hidden = false;
  button.addEventListener("click", () => {
    const sample = button.parentElement && button.parentElement.nextElementSibling;
    const selection = getSelection();
    if (!sample || !selection) return;
    selection.selectAllChildren(sample);
    const copied = document.execCommand("copy");
    if (!copied) return; // The text stays selected, to be copied by hand.
    selection.removeAllRanges();
    button.textContent = "Copied";
    setTimeout(() => {
      button.textContent = "Copy";
    }, 1.5 * SECOND);
  });
}

/**
 * Files that are dropped anywhere on the form go into its first file field.
 * @param {HTMLElement} form
 * @returns {void}
 */
function acceptDroppedFiles(form) {
  const fileField = form.querySelector("input[type=file]");
  if (!(fileField instanceof HTMLInputElement)) return;
  form.addEventListener("dragover", (event) => {
    if (!event.dataTransfer || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("dropping");
  });
  form.addEventListener("dragleave", () => form.classList.remove("dropping"));
  form.addEventListener("drop", (event) => {
    form.classList.remove("dropping");
    if (!event.dataTransfer || event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    fileField.files = event.dataTransfer.files;
  });
  // The server ignores typed code when files come with it, so typing clears the files.
  for (const editor of findAll("textarea[name=source]", form)) {
    editor.addEventListener("input", () => {
      fileField.value = "";
    });
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button The one that was pressed, which may have an address of its own.
 * @returns {Promise<Response>}
 */
function postForm(form, button) {
  const buttonAction = button && button.getAttribute("formaction");
  return fetch(buttonAction || form.action, { method: "POST", body: new FormData(form) });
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
 * The `#answer` element of a trial's or an error's page. A response without one gets a sentence instead.
 * @param {Response} response
 * @returns {Promise<HTMLElement | string>}
 */
async function answerIn(response) {
  const page = await parsePage(response);
  const answer = page.getElementById("answer");
  if (answer) return answer;
  if (response.status === PAYLOAD_TOO_LARGE) return "That is too large to send.";
  return "The server is busy. Try again.";
}

/**
 * A form that succeeds redirects to another page. Any other response is shown in `reply`.
 * @param {Response} response
 * @param {HTMLElement} reply
 * @returns {Promise<void>}
 */
async function showResponse(response, reply) {
  if (response.redirected) {
    loadPage(response.url);
    reply.textContent = "";
    return;
  }
  reply.replaceChildren(await answerIn(response));
  reply.scrollIntoView({ block: "nearest" });
}

/**
 * Sends a form without leaving the page, and shows the answer or the error under it, so that nothing typed is lost.
 * @param {HTMLFormElement} form
 * @returns {void}
 */
function answerInline(form) {
  const reply = document.createElement("div");
  reply.className = "reply";
  reply.setAttribute("aria-live", "polite");
  form.append(reply);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    reply.textContent = "Working…";
    try {
      const response = await postForm(form, event.submitter);
      await showResponse(response, reply);
    } catch {
      reply.replaceChildren("The server did not answer. Check the connection, and try again.");
    } finally {
      form.removeAttribute("aria-busy");
    }
  });
}

/**
 * Fetches a part of the page again every `data-refresh` seconds. When the server's page no longer has that part, as
 * when a progress bar is done, the whole page is reloaded.
 * @param {HTMLElement} part
 * @returns {Promise<void>}
 */
async function refreshPeriodically(part) {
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
async function watchDaemon(notice) {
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
function showTestsLive(panel) {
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

/**
 * A personal link carries the key after its `#`. Someone who is signed in already has to confirm it.
 * @returns {void}
 */
function signInFromPersonalLink() {
  const form = document.forms.namedItem("login");
  if (!form || !location.hash.startsWith("#jk_")) return;
  form.key.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname); // Keeps the key out of the browser's history.
  const isSignedIn = document.querySelector(".me") !== null;
  if (!isSignedIn) form.submit();
}

showTimesInBrowserZone(document);
typesetFormulas();
signInFromPersonalLink();
addEventListener("hashchange", signInFromPersonalLink);
findAll("[data-copy]").forEach(enableCopyButton);
findAll("[data-drop]").forEach(acceptDroppedFiles);
findAll("[data-refresh]").forEach(refreshPeriodically);
findAll("[data-events]").forEach(showTestsLive);
findAll("#lost").forEach(watchDaemon);
for (const form of document.forms) {
  if (form.hasAttribute("data-inline")) answerInline(form);
}
