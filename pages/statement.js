// A problem's statement and samples.

import { SECOND, findAll } from "./helpers.js";

/** What statements in LaTeX use within formulas, and KaTeX lacks. */
const MACROS = {
  "\\mbox": "\\text",
  "\\emph": "\\textit",
  "\\textsc": "\\text",
  "\\t": "\\texttt",
  "\\ensuremath": "{#1}",
};

/**
 * Only a problem's page loads KaTeX, and only where it is installed. Without it, formulas stay as their source, as
 * does one that it cannot set.
 * @returns {void}
 */
function typesetFormulas() {
  const katex = Reflect.get(window, "katex");
  if (!katex) return;
  for (const code of findAll("code.math")) {
    const formula = document.createElement("span");
    try {
      katex.render(code.textContent, formula, {
        displayMode: code.classList.contains("display"),
        macros: { ...MACROS },
        strict: false,
        maxSize: 20,
      });
      code.replaceWith(formula);
    } catch (error) {
      code.title = String(error);
    }
  }
}

/**
 * Makes a button copy the text of its part of a sample. It selects the text and uses `execCommand`, because
 * `navigator.clipboard` needs TLS, which an exam room may lack.
 * @param {HTMLElement} button
 * @returns {void}
 */
function enableCopyButton(button) {
  button.hidden = false;
  button.addEventListener("click", () => {
    const part = button.closest(".sample-part");
    const sample = part && part.querySelector("pre");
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

typesetFormulas();
findAll("[data-copy]").forEach(enableCopyButton);
