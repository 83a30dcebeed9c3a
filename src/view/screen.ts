// The screen around a game's table: its score and status, a few buttons, and a card. It shows what it is given.
import { make } from "./dom.ts";
import styles from "./screen.css?inline";

export interface ScreenButton {
  label: string;
  /** The path of an icon, 16 by 16, to show in place of the label. */
  icon?: string;
  isOn?: boolean;
  isPrimary?: boolean;
  press(): void;
  /** Only for a button that is held like a key. */
  release?(): void;
}

export interface ScreenCard {
  title: string;
  text?: string;
  isWon?: boolean;
  /** How many stars, out of three. */
  stars?: number;
  /** Whether the card sits low, so that the table stays in view. */
  isLow?: boolean;
  /** The first button is the default. */
  buttons: ScreenButton[];
}

export interface ScreenState {
  color?: string;
  /** The table's width over its height. Without it, the text always stands above the table. */
  aspect?: number;
  title?: string;
  score?: { value: string; note: string };
  status?: string;
  /** Over the table, such as "Paused". */
  banner?: string;
  help?: string;
  chrome?: ScreenButton[];
  buttons?: ScreenButton[];
  card?: ScreenCard;
}

export interface Screen {
  parts: Record<"card" | "top" | "status", HTMLElement>;
  show(state: ScreenState): void;
  /** Shows an error or a notice, until it is clicked. */
  alert(text: string | undefined): void;
}

export const ICONS = {
  pause: "M5 3v10M11 3v10",
  run: "M5 3l8 5-8 5z",
  sound: "M2 6v4h2l4 3V3L4 6zM11.5 5a4 4 0 0 1 0 6",
  muted: "M2 6v4h2l4 3V3L4 6zM11 6l4 4m0-4l-4 4",
  games: "M2.5 2.5h3.5v3.5h-3.5zM10 2.5h3.5v3.5h-3.5zM2.5 10h3.5v3.5h-3.5zM10 10h3.5v3.5h-3.5z",
  more: "M2.5 4h11M2.5 8h11M2.5 12h11",
};

/** The least width of the column on each side of the table. */
const SIDE_PIXELS = 190;

let sheet: CSSStyleSheet | undefined;

/** Builds a screen that fills `parent`, around the table's `surface`. `afterPress` gives the focus back to the game. */
export function createScreen(parent: HTMLElement, surface: HTMLElement, afterPress: () => void): Screen {
  // A content security policy would refuse a <style> element.
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
  }
  const root = parent.getRootNode();
  const holder = root instanceof ShadowRoot ? root : document;
  if (!holder.adoptedStyleSheets.includes(sheet)) holder.adoptedStyleSheets.push(sheet);

  const part = (name: string, ...children: HTMLElement[]): HTMLElement =>
    make("div", { className: `carom-${name}` }, ...children);
  const [title, score, status, chrome, help, buttons] = ["title", "score", "status", "chrome", "help", "buttons"].map(
    (name) => part(name),
  );
  const [heading, stars, text, choices, warning] = [
    make("h2"),
    part("stars"),
    make("p"),
    part("buttons"),
    part("alert"),
  ];
  const card = Object.assign(part("card", heading, stars, text, choices), { role: "status", hidden: true });
  Object.assign(warning, { role: "alert", hidden: true, onclick: () => alert(undefined) });
  const banner = part("banner");
  stars.role = "img";
  const [top, bottom] = [part("top", title, score, status, chrome), part("bottom", buttons, help)];
  const screen = parent.appendChild(part("screen", top, part("table", surface, banner, card, warning), bottom));
  parent.style.containerType = "inline-size";

  const write = (element: HTMLElement, words = ""): void => {
    if (element.textContent !== words) element.textContent = words;
    element.hidden = !words;
  };
  const rebuild = (element: HTMLElement, key: string, build: () => (Node | string)[]): void => {
    if (element.dataset.key !== key) element.replaceChildren(...build());
    element.dataset.key = key;
    element.hidden = !element.hasChildNodes();
  };
  function alert(words: string | undefined): void {
    write(warning, words);
  }

  /** The elements are reused while their number stays the same, so that a held or focused button is not lost. */
  function showButtons(row: HTMLElement, all: ScreenButton[] = []): void {
    rebuild(row, String(all.length), () => all.map(() => make("button", { type: "button" })));
    for (const [i, { label, icon, isOn, isPrimary, press, release }] of all.entries()) {
      const button = row.children[i] as HTMLElement;
      rebuild(button, `${label} ${icon}`, () => [icon ? iconOf(icon) : label]);
      Object.assign(button, { ariaLabel: icon ? label : null, title: icon ? label : "", ariaPressed: isOn ?? null });
      button.classList.toggle("carom-first", !!isPrimary || (row === choices && i === 0));
      button.onpointerdown = ({ pointerId }) => {
        if (!release) return;
        press();
        // The button may be gone by then, so it is the window that hears the pointer come up.
        const held = new AbortController();
        const end = (event: PointerEvent): void => {
          if (event.pointerId !== pointerId) return;
          held.abort();
          release();
        };
        for (const type of ["pointerup", "pointercancel"] as const) addEventListener(type, end, held);
      };
      // Taking the focus from the game would let go of every key, and of this button too.
      button.onmousedown = (event) => release && event.preventDefault();
      button.oncontextmenu = (event) => event.preventDefault();
      button.onclick = ({ detail }) => {
        // A click that no pointer has made comes from the keyboard.
        if (!release || detail === 0) press();
        release?.();
        if (detail > 0) afterPress();
      };
    }
  }

  function show(state: ScreenState): void {
    screen.style.setProperty("--carom-color", state.color ?? "transparent");
    const width = Math.round((state.aspect ?? Infinity) * screen.clientHeight);
    screen.classList.toggle("carom-beside", screen.clientWidth - width >= 2 * SIDE_PIXELS);
    screen.style.setProperty("--carom-width", `${width}px`);
    write(title, state.title);
    write(banner, state.banner);
    rebuild(score, JSON.stringify(state.score ?? ""), () =>
      state.score ? [state.score.value, make("small", {}, state.score.note)] : [],
    );
    const parts = state.status ? state.status.split(" · ") : [];
    rebuild(status, String(parts), () =>
      parts.flatMap((each, i) => [
        ...(i > 0 ? [make("span", { className: "carom-dot" }, " · ")] : []),
        make("span", {}, each),
      ]),
    );
    rebuild(help, state.help ?? "", () => (state.help ? state.help.split("\n").map(helpLine) : []));
    showButtons(chrome, state.chrome);
    showButtons(buttons, state.buttons);
    for (const side of [top, bottom]) side.hidden = [...side.children].every((child) => (child as HTMLElement).hidden);

    const { isWon = false, isLow = false, stars: count = 0, ...shown } = state.card ?? { title: "", buttons: [] };
    card.hidden = !state.card;
    card.classList.toggle("carom-won", isWon);
    card.classList.toggle("carom-low", isLow);
    write(heading, shown.title);
    write(stars, count > 0 ? starsText(count) : "");
    stars.ariaLabel = `${count} of 3 stars`;
    write(text, shown.text);
    showButtons(choices, shown.buttons);
  }

  return { parts: { card, top, status }, show, alert };
}

export const starsText = (stars: number): string => "★".repeat(stars).padEnd(3, "☆");

/** A few words before a colon name keys, and are shown in bold, unless the line ends in a full stop. */
function helpLine(line: string): HTMLElement {
  const [, keys, text = line] = line.match(/^([^:.]{1,22}): (.*[^.])$/) ?? [];
  return make("span", {}, ...(keys ? [make("b", {}, keys), " "] : []), text);
}

function iconOf(path: string): Element {
  const [svg, line] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 16 16");
  line.setAttribute("d", path);
  svg.append(line);
  return svg;
}
