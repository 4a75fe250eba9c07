// A problem's statement and samples.

import { SECOND, findAll } from "./helpers.js";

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

typesetFormulas();
findAll("[data-copy]").forEach(enableCopyButton);
