// File fields. All that a form will send is listed under its field, and can be removed. A field that takes several
// files keeps those that it has when more are chosen or dropped. Each change ends in a `fileschange` event on the field.

const KIB = 1024;

/** @type {WeakMap<HTMLInputElement, {list: HTMLElement, files: File[]}>} */
const held = new WeakMap();

/**
 * @param {number} bytes
 * @returns {string}
 */
function sizeText(bytes) {
  if (bytes < KIB) return `${bytes} B`;
  if (bytes < KIB * KIB) return `${Math.round(bytes / KIB)} KB`;
  return `${(bytes / KIB / KIB).toFixed(1)} MB`;
}

/**
 * @param {HTMLInputElement} field
 * @returns {File[]}
 */
export function filesIn(field) {
  return [...(field.files || [])];
}

/**
 * @param {HTMLInputElement} field
 * @param {File} file
 * @returns {HTMLElement}
 */
function itemFor(field, file) {
  const size = document.createElement("small");
  size.textContent = sizeText(file.size);
  const remove = document.createElement("button");
  remove.type = "button";
  remove.className = "plain";
  remove.textContent = "Remove";
  remove.setAttribute("aria-label", `Remove ${file.name}`);
  remove.addEventListener("click", () => {
    setFiles(field, filesIn(field).filter((other) => other.name !== file.name));
    field.focus();
  });
  const item = document.createElement("li");
  item.append(file.name, size, remove);
  return item;
}

/**
 * @param {HTMLInputElement} field
 * @param {File[]} files
 * @returns {void}
 */
export function setFiles(field, files) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  field.files = transfer.files;
  const own = held.get(field);
  if (own) {
    own.files = files;
    own.list.replaceChildren(...files.map((file) => itemFor(field, file)));
  }
  field.dispatchEvent(new Event("fileschange", { bubbles: true }));
}

/**
 * A file takes the place of an earlier one with its name.
 * @param {HTMLInputElement} field
 * @param {File[]} added
 * @returns {void}
 */
function addFiles(field, added) {
  const own = held.get(field);
  const takesSeveral = field.multiple || field.webkitdirectory;
  const all = takesSeveral && own ? [...own.files, ...added] : added;
  setFiles(field, [...new Map(all.map((file) => [file.name, file])).values()]);
}

/**
 * A form sends a file's name alone, so the name has to hold its folders.
 * @param {File} file
 * @param {string} path
 * @returns {File}
 */
function withPath(file, path) {
  return !path || path === file.name ? file : new File([file], path);
}

/**
 * @param {HTMLInputElement} field
 * @returns {void}
 */
export function listChosenFiles(field) {
  const list = document.createElement("ul");
  list.className = "chosen";
  const label = field.closest("label") || field;
  const row = label.closest(".row");
  if (row) row.append(list);
  else label.after(list);
  const own = { list, files: /** @type {File[]} */ ([]) };
  held.set(field, own);
  // Choosing the same file again renews it without a `change`.
  field.addEventListener("click", () => {
    own.files = filesIn(field);
  });
  const takeChosen = () => addFiles(field, filesIn(field).map((file) => withPath(file, file.webkitRelativePath)));
  field.addEventListener("change", takeChosen);
  if (filesIn(field).length > 0) takeChosen(); // A browser may bring them back with the page.
}

/**
 * The files of a dropped file or folder, named by their paths.
 * @param {any} entry A FileSystemEntry.
 * @returns {Promise<File[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [withPath(file, entry.fullPath.slice(1))];
  }
  if (entry.name === ".git") return [];
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const children = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (children.length === 0) return files;
    for (const child of children) files.push(...(await filesUnder(child)));
  }
}

/**
 * @param {DataTransfer} dropped
 * @returns {Promise<File[]>}
 */
async function filesDropped(dropped) {
  const entries = [...dropped.items].map((item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry && entry.isDirectory)) return [...dropped.files];
  return (await Promise.all(entries.filter(Boolean).map(filesUnder))).flat();
}

/**
 * Files go into the field on whose label they are dropped, and otherwise into the form's first.
 * @param {HTMLFormElement} form
 * @returns {void}
 */
export function acceptDroppedFiles(form) {
  /** @param {DragEvent} event */
  const hasFiles = (event) => event.dataTransfer !== null && event.dataTransfer.types.includes("Files");
  form.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    form.classList.add("dropping");
  });
  form.addEventListener("dragleave", () => form.classList.remove("dropping"));
  /** @param {DragEvent} event */
  const takeDrop = async (event) => {
    form.classList.remove("dropping");
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    const label = event.target instanceof Element ? event.target.closest("label") : null;
    const field = (label && label.querySelector("input[type=file]")) || form.querySelector("input[type=file]");
    if (field instanceof HTMLInputElement) addFiles(field, await filesDropped(event.dataTransfer));
  };
  form.addEventListener("drop", takeDrop, { capture: true }); // Before an editor takes the file for text.
}

/**
 * A browser refuses to read a file that has been saved again, moved or deleted since it was chosen. This takes those
 * out of the form's fields.
 * @param {HTMLFormElement} form
 * @returns {Promise<string[]>} Their names.
 */
export async function removeChangedFiles(form) {
  const names = [];
  for (const field of form.querySelectorAll("input")) {
    const readable = [];
    for (const file of filesIn(field)) {
      const canBeRead = await file.arrayBuffer().then(() => true, () => false);
      if (canBeRead) readable.push(file);
      else names.push(file.name);
    }
    if (readable.length < filesIn(field).length) setFiles(field, readable);
  }
  return names;
}
