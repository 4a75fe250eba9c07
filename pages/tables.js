"use strict";

// Sorts a table by the heading that is clicked. Cells with data-sort are numbers.
for (const table of document.querySelectorAll("table")) {
  if (!table.classList.contains("sortable") || !table.tHead) continue;
  const headings = [...table.tHead.rows[0].cells];
  const collator = new Intl.Collator(undefined, { numeric: true });
  headings.forEach((heading, column) => {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      const rows = [...table.tBodies[0].rows].sort((first, second) => {
        const [a, b] = [first.cells[column], second.cells[column]];
        if (a.dataset.sort === undefined) return sign * collator.compare(a.textContent || "", b.textContent || "");
        return sign * (Number(a.dataset.sort || -1) - Number(b.dataset.sort || -1));
      });
      table.tBodies[0].append(...rows);
    });
  });
}

// A link to a folded submission unfolds it.
/** @returns {void} */
function unfold() {
  const target = document.getElementById(location.hash.slice(1));
  if (target) target.setAttribute("open", "");
}
addEventListener("hashchange", unfold);
unfold();
