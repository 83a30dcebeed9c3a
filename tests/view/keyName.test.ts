import { expect, test } from "vitest";
import { keyNames } from "../../src/view/keyName.ts";

test.each([
  ["a letter in either case", { key: "d", code: "KeyD" }, "D"],
  ["a letter with Caps Lock", { key: "D", code: "KeyD" }, "D"],
  ["the letter typed on Dvorak", { key: "r", code: "KeyO" }, "R"],
  ["the position on a Russian layout", { key: "в", code: "KeyD" }, "D"],
  ["the full stop's position on a Russian layout", { key: "ю", code: "Period" }, "."],
  ["a digit's position on AZERTY", { key: "é", code: "Digit2" }, "2"],
  ["the sign typed on a Swiss 1", { key: "+", code: "Digit1", shiftKey: true }, "+"],
  ["a bracket typed with AltGr on Windows", { key: "[", code: "Digit8", ctrlKey: true, altKey: true }, "["],
  ["a bracket typed with Option", { key: "]", code: "Digit6", altKey: true }, "]"],
  ["the browser's Alt+D", { key: "d", code: "KeyD", altKey: true }, undefined],
  ["a digit on the keypad", { key: "3", code: "Numpad3" }, "3"],
  ["undo with Cmd", { key: "z", code: "KeyZ", metaKey: true }, "Ctrl+Z"],
  ["redo on QWERTZ", { key: "Z", code: "KeyY", ctrlKey: true, shiftKey: true }, "Ctrl+Shift+Z"],
  ["the browser's Ctrl+R", { key: "r", code: "KeyR", ctrlKey: true }, undefined],
  ["the browser's Alt+Left", { key: "ArrowLeft", code: "ArrowLeft", altKey: true }, undefined],
])("%s", (_, press, name) => {
  // The first name that could be a command's is the one that counts.
  expect(keyNames(press).find((each) => /^([\w.+[\]-]|Ctrl.*|Arrow.*)$/.test(each))).toBe(name);
});
