// The editor's colours. CodeMirror mounts them itself, so they reach into a shadow root too.

const GROUND = "#060812";
const QUIET = "#8d94b3";
const WRONG = "#ff7d8a";

/** @param {typeof import("./codemirror.js")} library */
export function look({ EditorView, HighlightStyle, syntaxHighlighting, tags }) {
  const frame = {
    "&": { height: "100%", borderRadius: "9px", backgroundColor: GROUND, color: "#e3e7f7" },
    "&.cm-focused": { outline: "2px solid #8fd0ff", outlineOffset: "-1px" },
    ".cm-scroller": {
      borderRadius: "inherit",
      fontFamily: "ui-monospace, SFMono-Regular, Menlo, Consolas, monospace",
      lineHeight: "1.55",
    },
    ".cm-content": { padding: "8px 0", caretColor: "#ffc46b" },
    ".cm-content:focus-visible": { outline: "none" },
    ".cm-gutters": { border: "none", backgroundColor: GROUND, color: QUIET },
    ".cm-lineNumbers .cm-gutterElement": { minWidth: "2.2em", padding: "0 4px" },
    ".cm-lintRange-error": {
      padding: "0",
      background: "rgb(255 125 138 / 0.14)",
      textDecoration: `underline wavy ${WRONG}`,
      textDecorationSkipInk: "none",
      textUnderlineOffset: "3px",
    },
    ".cm-tooltip": { maxWidth: "80vw", border: "none", backgroundColor: "#232842" },
    ".cm-completionDetail": { color: "#c4c9de", fontStyle: "normal" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { backgroundColor: "#3b4470" },
  };
  const syntax = HighlightStyle.define([
    { tag: tags.comment, color: QUIET },
    { tag: tags.keyword, color: "#ff9ecb" },
    { tag: tags.string, color: "#9fe3c2" },
    { tag: [tags.number, tags.bool, tags.null], color: "#d2b3ff" },
    { tag: [tags.meta, tags.function(tags.definition(tags.variableName))], color: "#ffc46b" },
    { tag: [tags.propertyName, tags.function(tags.variableName)], color: "#8fd0ff" },
  ]);
  return [EditorView.theme(frame, { dark: true }), syntaxHighlighting(syntax)];
}
