import { expect, test } from "vitest";
import { keyName } from "../../src/app/input/keyName.ts";

test.each([
  ["a letter in either case", { key: "d", code: "KeyD" }, "D"],
  ["a letter with Caps Lock", { key: "D", code: "KeyD" }, "D"],
  ["the letter typed on Dvorak", { key: "r", code: "KeyO" }, "R"],
  ["the position on a Russian layout", { key: "в", code: "KeyD" }, "D"],
  ["the full stop's position on a Russian layout", { key: "ю", code: "Period" }, "."],
  ["a digit's position on AZERTY", { key: "é", code: "Digit2" }, "2"],
  ["a digit on the keypad", { key: "3", code: "Numpad3" }, "3"],
  ["undo with Cmd", { key: "z", code: "KeyZ", metaKey: true }, "Ctrl+Z"],
  ["redo on QWERTZ", { key: "Z", code: "KeyY", ctrlKey: true, shiftKey: true }, "Ctrl+Shift+Z"],
  ["the browser's Ctrl+R", { key: "r", code: "KeyR", ctrlKey: true }, undefined],
  ["the browser's Alt+Left", { key: "ArrowLeft", code: "ArrowLeft", altKey: true }, undefined],
])("%s", (_, press, name) => {
  expect(keyName(press)).toBe(name);
});
