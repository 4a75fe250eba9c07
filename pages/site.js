// What every page loads. Every page also works without it. `enhance` says which attribute asks for what.

import { acceptDroppedFiles, listChosenFiles } from "./files.js";
import { answerInline } from "./forms.js";
import { findAll } from "./helpers.js";
import { refreshPeriodically, showTestsLive, watchDaemon } from "./live.js";
import { followNews } from "./news.js";
import { showTimesInBrowserZone } from "./times.js";

/**
 * @param {ParentNode} within
 * @returns {void}
 */
function enhance(within) {
  showTimesInBrowserZone(within);
  for (const field of within.querySelectorAll("input")) {
    if (field.type === "file") listChosenFiles(field);
  }
  for (const form of within.querySelectorAll("form")) {
    if (form.hasAttribute("data-drop")) acceptDroppedFiles(form);
    if (form.hasAttribute("data-inline")) answerInline(form, enhance);
  }
  findAll("[data-refresh]", within).forEach(refreshPeriodically);
  findAll("[data-events]", within).forEach(showTestsLive);
}

enhance(document);
findAll("#lost").forEach(watchDaemon);
findAll("#news").forEach((notice) => followNews(notice, enhance));
