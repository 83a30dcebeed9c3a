type Press = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

const BY_POSITION: Record<string, string> = { Period: ".", Comma: ",", BracketLeft: "[", BracketRight: "]" };

/** The name under which the commands know a key press. Nothing, if the press is the browser's. */
export function keyName(press: Press): string | undefined {
  const name = plainName(press);
  if (press.altKey) return undefined;
  if (!press.ctrlKey && !press.metaKey) return name;
  return name === "Z" ? `Ctrl+${press.shiftKey ? "Shift+" : ""}Z` : undefined;
}

/** Digits go by position, so AZERTY works. Letters go by the letter typed, or by position if it is not Latin. */
function plainName({ key, code }: Press): string {
  if (/^Digit[123]$/.test(code)) return code.slice(-1);
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  if (/^[\p{L}\p{M}]$/u.test(key) && !/\p{Script=Latin}/u.test(key))
    return BY_POSITION[code] ?? code.replace(/^Key/, "");
  return key === " " ? "Space" : key;
}
