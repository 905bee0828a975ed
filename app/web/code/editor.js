// A Python editor. CodeMirror is downloaded when the first one is made.

import { clamp } from "../dom.js";
import { look } from "./look.js";

/**
 * Lines and columns count from 1. With no columns, the whole line is meant.
 * @typedef {{message: string, line: number, column?: number, endColumn?: number}} Mistake
 */
/** @typedef {{label: string, detail?: string}} Word */
/** @typedef {Awaited<ReturnType<typeof createEditor>>} Editor */

/**
 * It fills its parent, which may be in a shadow root, and takes its font size from it.
 * @param {HTMLElement} parent
 * @param {object} options
 * @param {string} options.text
 * @param {string} options.label its accessible name
 * @param {() => unknown} options.onRun for Ctrl+Enter
 * @param {(text: string, isAnother: boolean) => unknown} [options.onEdit] hears too if most of the old text went
 * @param {() => Word[]} [options.words] to offer after a dot, or for a word in capitals
 */
export async function createEditor(parent, { text, label, onRun, onEdit, words }) {
  const library = await import("./codemirror.js");
  const { EditorState, EditorView, keymap, setDiagnostics } = library;
  const run = () => {
    onRun();
    return true;
  };
  const extensions = [
    keymap.of(["Ctrl-Enter", "Mod-Enter"].map((key) => ({ key, run }))),
    indentingTab(library),
    keymap.of([...library.defaultKeymap, ...library.historyKeymap]),
    library.history(),
    library.lineNumbers(),
    library.pythonLanguage,
    library.indentUnit.of("    "),
    library.indentOnInput(),
    library.bracketMatching(),
    words ? library.autocompletion({ override: [completing(words)], icons: false }) : [],
    EditorView.contentAttributes.of({
      "aria-label": label,
      "aria-description": "Control and Enter runs it. Escape and then Tab leaves the editor.",
      tabindex: "0",
    }),
    EditorView.updateListener.of((update) => {
      if (update.docChanged) onEdit?.(update.state.doc.toString(), overwritesMost(update));
    }),
    look(library),
  ];
  const view = new EditorView({ parent, doc: text, extensions });

  return {
    get text() {
      return view.state.doc.toString();
    },
    /** Another document: it is not an edit, and has no undo history. */
    set text(doc) {
      view.setState(EditorState.create({ doc, extensions }));
    },
    /** An edit, which can be undone. @param {string} insert */
    replace(insert) {
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        annotations: library.isolateHistory.of("full"), // however soon it follows some typing
      });
    },
    /** Underline a mistake, or with none, rub the last one out. @param {Mistake} [mistake] */
    mark(mistake) {
      if (!mistake) return view.dispatch(setDiagnostics(view.state, []));
      const { doc } = view.state;
      const line = doc.line(clamp(mistake.line, 1, doc.lines));
      const letters = [...line.text]; // Python counts an emoji as one
      /** @param {number} column */
      const at = (column) => line.from + letters.slice(0, column - 1).join("").length;
      const from = at(mistake.column ?? Math.max(line.text.search(/\S/), 0) + 1);
      const to = mistake.endColumn ? at(mistake.endColumn) : line.to;
      view.dispatch(
        setDiagnostics(view.state, [{ from, to, severity: "error", message: mistake.message }]),
        { effects: EditorView.scrollIntoView(from) },
      );
    },
    focus: () => view.focus(),
    destroy: () => view.destroy(),
  };
}

/** @param {import("@codemirror/view").ViewUpdate} update */
function overwritesMost({ startState, changes }) {
  // The changes leave out whatever a replacement has in common with the selection.
  const { from, to } = startState.selection.main;
  let removed = 0;
  changes.iterChangedRanges((start, end) => {
    removed += end - start;
  });
  return removed > 0 && Math.max(removed, to - from) > Math.max(startState.doc.length / 2, 1);
}

/**
 * Tab indents for someone who is writing, but carries on past for someone who is only passing
 * through or has pressed Escape, so the keyboard is never trapped.
 * @param {typeof import("./codemirror.js")} library
 */
function indentingTab({ EditorView, keymap, indentLess, indentMore }) {
  let isWriting = false;
  /** Returns whether it was. @param {boolean} now */
  const setWriting = (now) => {
    const was = isWriting;
    isWriting = now;
    return was;
  };
  return [
    EditorView.domEventObservers({
      pointerdown: () => setWriting(true),
      blur: () => setWriting(false),
    }),
    EditorView.updateListener.of(({ docChanged }) => docChanged && setWriting(true)),
    keymap.of([
      { key: "Escape", run: () => setWriting(false) },
      {
        key: "Tab",
        run: (view) => isWriting && indentMore(view),
        shift: (view) => isWriting && indentLess(view),
      },
    ]),
  ];
}

/** @param {() => Word[]} words */
function completing(words) {
  /** @param {import("@codemirror/autocomplete").CompletionContext} context */
  return (context) => {
    const typed = context.matchBefore(/\b[a-z]+\.\w*|\b[A-Z][A-Z_]+/);
    if (!typed || context.matchBefore(/[#"'].*/)) return null;
    const options = words().filter(({ label }) => label.startsWith(typed.text));
    // A finished word is left alone, so that Enter starts a new line.
    if (options.some(({ label }) => label === typed.text)) return null;
    return { from: typed.from, options, filter: false };
  };
}
