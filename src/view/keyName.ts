type Press = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

const BY_POSITION: Record<string, string> = { Period: ".", Comma: ",", BracketLeft: "[", BracketRight: "]" };

/** The names under which a key press may be bound, best first. Empty if the press is a browser's shortcut. */
export function keyNames({ key, code, ctrlKey, metaKey, altKey, shiftKey }: Press): string[] {
  // AltGr and Option type signs such as [. Windows reports AltGr as Ctrl and Alt.
  if (altKey) return !metaKey && /^[\p{P}\p{S}]$/u.test(key) ? [key] : [];
  const names = [typedName(key, code)];
  if (ctrlKey || metaKey) return names[0] === "Z" ? [`Ctrl+${shiftKey ? "Shift+" : ""}Z`] : [];
  if (key === "Shift") return [code, key];
  // AZERTY has its digits on Shift.
  return /^Digit\d$/.test(code) ? [...names, code.slice(-1)] : names;
}

/** A Latin letter is named by what is typed. A letter of another script is named by the key's position. */
function typedName(key: string, code: string): string {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  if (/^[\p{L}\p{M}]$/u.test(key) && !/\p{Script=Latin}/u.test(key)) {
    return BY_POSITION[code] ?? code.replace(/^Key/, "");
  }
  return key === " " ? "Space" : key;
}

/** Whether a control that has the focus needs this key for itself. */
export function belongsTo(target: EventTarget | null, key: string): boolean {
  // A dialog that has just closed keeps the focus until the next frame.
  if (!(target instanceof HTMLElement) || target.closest("dialog:not([open])")) return false;
  if (target.matches("[type=range]")) return key.startsWith("Arrow");
  if (target.matches("button, summary, a, [type=checkbox]")) return key === "Enter" || key === "Space";
  return target.matches("input, select, textarea") || target.isContentEditable;
}

const NAMED_KEYS =
  `Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown CapsLock ArrowLeft ArrowRight
  ArrowUp ArrowDown Shift ShiftLeft ShiftRight RightClick`.split(/\s+/);

/** Each name's button indexes in the standard gamepad layout. */
export const PAD_BUTTONS = {
  A: [0],
  B: [1],
  X: [2],
  Y: [3],
  L: [4, 6],
  R: [5, 7],
  Up: [12],
  Down: [13],
  Left: [14],
  Right: [15],
};

const KNOWN = [
  ...NAMED_KEYS,
  ...["Pad", "Pad2"].flatMap((pad) => Object.keys(PAD_BUTTONS).map((button) => pad + button)),
];

/** The error message for a name that no key has, with a guess at what was meant. */
export function keyNameFault(name: string): string | undefined {
  if (KNOWN.includes(name) || /^([^a-z\s]|F([1-9]|1[0-2])|Ctrl\+(Shift\+)?Z)$/u.test(name)) return undefined;
  const word = String(name).replace(/^(Key|Digit)(?=.$)/, "");
  const near = [word, `Arrow${word}`].flatMap(
    (each) => KNOWN.find((known) => known.toLowerCase() === each.toLowerCase()) ?? [],
  );
  const meant = name === " " ? "Space" : word.length === 1 ? word.toUpperCase() : near[0];
  return `no key is named "${name}". ${meant ? `Write "${meant}".` : `A name is a capital, a digit, a sign, or one of ${KNOWN.join(", ")}.`}`;
}
