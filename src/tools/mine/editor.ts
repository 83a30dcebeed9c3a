// The code editor in the panel. It marks the rule as the student types, and keeps the draft in the browser.
import { javascript } from "@codemirror/lang-javascript";
import { setDiagnostics } from "@codemirror/lint";
import { basicSetup, EditorView } from "codemirror";
import starter from "../../../assets/rule.js?raw";
import { byId, download, fromMarkup, make, setText } from "../../view/dom.ts";
import type { Host } from "../common/mode.ts";
import { CASES } from "./cases.ts";
import markup from "./editor.html?raw";
import { explain, type Marks, mark } from "./marking.ts";
import { sandboxFor } from "./pageSandbox.ts";
import type { Race } from "./race.ts";
import { RuleError, type RuleFile } from "./ruleFile.ts";
import "./editor.css";

const DRAFT_KEY = "carom:rule";
const FILE_NAME = "rule.js";

/** The rule is marked after a pause in the typing of this length. */
const PAUSE_MS = 300;
const LINES_OF_OUTPUT = 8;

/** The editor is kept when another table is opened. */
let editor: EditorView | undefined;

const fileIn = ({ state }: EditorView): RuleFile => ({ name: FILE_NAME, source: state.doc.toString() });

const replaceText = (view: EditorView, insert: string): void =>
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });

export function showEditor(host: Host, parent: HTMLElement, loadRace: () => Promise<Race>): void {
  editor ??= createEditor(host, parent);
  const view = editor;
  byId("rule-race").onclick = () =>
    host.act(async () => {
      const message = await (await loadRace()).start(fileIn(view), "Mend it, and race again.");
      if (message) host.run("start");
      return message;
    });
  byId("rule-download").onclick = () =>
    host.act(() => download("rule", [fileIn(view).source], "js", "text/javascript"));
  byId("rule-reset").onclick = () => {
    if (!confirm("Erase your rule, and go back to the starter?")) return;
    replaceText(view, starter);
    view.focus();
    host.announce("Back to the starter. Ctrl+Z in the editor brings your rule back.");
  };
}

function createEditor(host: Host, parent: HTMLElement): EditorView {
  parent.append(fromMarkup(markup));
  // In a shadow root CodeMirror needs no <style> element, which a content security policy would refuse.
  const root = byId("rule-code").attachShadow({ mode: "open" });
  let timer: number | undefined;
  const markNow = (): void => host.act(() => markDraft(view));
  const view: EditorView = new EditorView({
    doc: withDraft((storage) => storage.getItem(DRAFT_KEY)) ?? starter,
    parent: root,
    root,
    extensions: [
      basicSetup,
      javascript(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Your rule", tabindex: "0" }),
      EditorView.theme({
        "&": { height: "100%" },
        ".cm-gutters": { color: "#555" },
        // CodeMirror's own underline is a data: image, which a content security policy would refuse.
        ".cm-lintRange.cm-lintRange-error": { backgroundImage: "none", textDecoration: "underline wavy #d11" },
      }),
      EditorView.updateListener.of(({ docChanged }) => {
        if (!docChanged) return;
        withDraft((storage) => storage.setItem(DRAFT_KEY, fileIn(view).source));
        clearTimeout(timer);
        timer = window.setTimeout(markNow, PAUSE_MS);
      }),
    ],
  });
  // The page cannot see into the shadow root, and would take the typing for its own keys.
  byId("rule-code").onkeydown = (event) => {
    event.stopPropagation();
    if (event.key === "Escape" && !event.defaultPrevented) view.contentDOM.blur();
  };
  // Follows other tabs, or a forgotten tab would write its old draft over the new one.
  addEventListener("storage", ({ key, newValue }) => {
    if (key === DRAFT_KEY && newValue !== null && newValue !== fileIn(view).source) replaceText(view, newValue);
  });
  markNow();
  return view;
}

function withDraft<T>(use: (storage: Storage) => T): T | undefined {
  try {
    setText("rule-saved", "");
    return use(localStorage);
  } catch {
    return void setText("rule-saved", "Browser storage is full or blocked, so this draft is not kept. Download it.");
  }
}

async function markDraft(view: EditorView): Promise<void> {
  const [file, output] = [fileIn(view), [] as string[]];
  const load = await sandboxFor(file, (line) => output.push(line));
  if (file.source !== fileIn(view).source) return;
  showMarks(view, mark(load));
  setText("rule-output", output.slice(0, LINES_OF_OUTPUT).join("\n"));
}

function showMarks(view: EditorView, { verdicts, passed, total, fatal }: Marks): void {
  setText("rule-score", `${passed} of ${total} cases pass`);
  byId("rule-cases").replaceChildren(
    ...CASES.map(([name], i) => {
      const passes = verdicts[i] && !verdicts[i].fault;
      return make("li", { className: passes ? "passes" : "" }, `${passes ? "✓" : "✗"} ${name}`);
    }),
  );
  const fault = fatal ?? verdicts.find((verdict) => verdict.fault)?.fault;
  setText("rule-mistake", fault ? explain(fault).join("\n") : "");
  const { doc } = view.state;
  const errors =
    fault instanceof RuleError && fault.line
      ? [{ line: doc.line(Math.min(fault.line, doc.lines)), message: fault.problem }]
      : [];
  view.dispatch(
    setDiagnostics(
      view.state,
      errors.map(({ line: { from, to }, message }) => ({ from, to, message, severity: "error" })),
    ),
  );
}
