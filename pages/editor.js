// Puts CodeMirror in the place of a text area, where the server has it. The text area stays what the form sends and
// what other scripts use: it always has the editor's text, and an `input` event on it goes either way.

const INDENT = 4;

/** @type {any} */
const CodeMirror = Reflect.get(window, "CodeMirror");

/** @type {Map<string, Promise<unknown>>} */
const loadedModes = new Map();

/**
 * @param {string} name
 * @returns {Promise<unknown>} It never fails: without its mode, code is plain text.
 */
function loadMode(name) {
  const loading = loadedModes.get(name) || new Promise((resolve) => {
    const script = document.createElement("script");
    script.src = `/codemirror/mode/${name}/${name}.js`;
    script.addEventListener("load", resolve);
    script.addEventListener("error", resolve);
    document.head.append(script);
  });
  loadedModes.set(name, loading);
  return loading;
}

/**
 * Goes by the language's file extension, so that a language which a course adds is highlighted too.
 * @param {any} editor
 * @param {HTMLSelectElement} languages
 * @returns {Promise<void>}
 */
async function highlightChosenLanguage(editor, languages) {
  const [option] = languages.selectedOptions;
  const known = option && CodeMirror.findModeByExtension((option.dataset.extension || "").slice(1));
  if (known && known.mode !== "null") await loadMode(known.mode);
  if (option && option.selected) editor.setOption("mode", known ? known.mime : null);
}

/**
 * With tabs only in code that has them already, since Python refuses a mixture.
 * @param {any} editor
 * @returns {void}
 */
function matchIndentation(editor) {
  const [, first = ""] = /^(\t| {2,})\S/m.exec(editor.getValue()) || [];
  editor.setOption("indentWithTabs", first === "\t");
  editor.setOption("indentUnit", first.length === 2 ? 2 : INDENT);
}

/**
 * @param {any} editor
 * @returns {void}
 */
function indentOrInsert(editor) {
  if (editor.somethingSelected()) editor.execCommand("indentMore");
  else editor.execCommand(editor.getOption("indentWithTabs") ? "insertTab" : "insertSoftTab");
}

/**
 * In the spaces that indent a line, it goes back a whole level.
 * @param {any} editor
 * @returns {void}
 */
function deleteBackwards(editor) {
  const { line, ch } = editor.getCursor();
  const isInIndentation = !editor.somethingSelected() && /^ +$/.test(editor.getLine(line).slice(0, ch));
  const unit = editor.getOption("indentUnit");
  if (isInIndentation) editor.replaceRange("", { line, ch: ch - (ch % unit || unit) }, { line, ch }, "+delete");
  else editor.execCommand("delCharBefore");
}

/**
 * Tab indents, except after Esc, when it moves the focus as it does everywhere else.
 * @param {any} editor
 * @returns {void}
 */
function bindKeys(editor) {
  let isLeaving = false;
  /** @type {(editor: any, event: KeyboardEvent) => void} */
  const takeTab = (_, event) => {
    if (event.key !== "Tab" && event.key !== "Shift") isLeaving = event.key === "Escape";
    if (event.key !== "Tab" || event.ctrlKey || event.altKey || event.metaKey) return;
    Reflect.set(event, "codemirrorIgnore", true); // CodeMirror's own use of Tab would keep the focus.
    if (isLeaving) return;
    event.preventDefault();
    if (event.shiftKey) editor.execCommand("indentLess");
    else indentOrInsert(editor);
  };
  editor.on("keydown", takeTab);
  editor.on("blur", () => {
    isLeaving = false;
  });
  editor.setOption("extraKeys", { "Backspace": deleteBackwards, "Ctrl-/": "toggleComment", "Cmd-/": "toggleComment" });
}

/**
 * @param {any} editor
 * @param {HTMLTextAreaElement} area
 * @returns {void}
 */
function mirrorTextArea(editor, area) {
  editor.on("changes", () => {
    if (area.value === editor.getValue()) return;
    area.value = editor.getValue();
    area.dispatchEvent(new Event("input", { bubbles: true }));
  });
  area.addEventListener("input", () => {
    if (area.value !== editor.getValue()) editor.setValue(area.value);
    matchIndentation(editor);
  });
  const followDisabled = () => {
    editor.setOption("readOnly", area.disabled && "nocursor");
    editor.getWrapperElement().classList.toggle("left-out", area.disabled);
  };
  new MutationObserver(followDisabled).observe(area, { attributeFilter: ["disabled"] });
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {HTMLSelectElement} languages Each option has a `data-extension`.
 * @returns {boolean} False if there is no editor, and the text area stays.
 */
export function addEditor(area, languages) {
  if (!CodeMirror || !CodeMirror.findModeByExtension) return false;
  const hadFocus = document.activeElement === area;
  const editor = CodeMirror((/** @type {HTMLElement} */ element) => area.before(element), {
    value: area.value,
    mode: null,
    theme: "judge",
    placeholder: area.placeholder,
    screenReaderLabel: "Your solution. To leave the editor, press Escape and then Tab.",
    lineNumbers: true,
    matchBrackets: true,
    dragDrop: false, // The form takes dropped files.
    autofocus: hadFocus,
  });
  area.hidden = true;
  bindKeys(editor);
  matchIndentation(editor);
  mirrorTextArea(editor, area);
  new ResizeObserver(() => editor.refresh()).observe(editor.getWrapperElement());
  languages.addEventListener("change", () => highlightChosenLanguage(editor, languages));
  highlightChosenLanguage(editor, languages);
  return true;
}
