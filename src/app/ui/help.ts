// The list of keys. It has those that work on the open table, and a game's own come first.
import { byId, make, sentence } from "../../view/dom.ts";
import { worldIn } from "../../view/view.ts";
import { type App, isLive, pagesOf } from "../app.ts";
import { COMMANDS, keyLabel } from "../commands.ts";

export function showHelp(app: App): void {
  const pages = pagesOf(app);
  const gameKeys = pages.flatMap(({ keys = {} }) => Object.values(keys).flat());
  const gameHelp = pages
    .flatMap((page) => page.help?.(worldIn(app.view), false).split("\n") ?? [])
    .map((line) => (line.includes(": ") ? line.split(": ") : ["", line]));
  const commands = Object.entries(COMMANDS).flatMap(([name, command]) => {
    const isOn = [...pages, app].some(({ actions }) => Object.hasOwn(actions, name));
    const isTaken = gameKeys.includes(command.keys?.[0] ?? "") || gameHelp.some(([key]) => key === keyLabel(command));
    if (!isOn || !command.keys || isTaken) return [];
    const row = [keyLabel(command), command.help ?? command.label];
    return name === "move" ? [row, ["Shift+←↑↓→", "Resize it; change a ball's velocity"]] : [row];
  });
  byId("help-editing").hidden = isLive(app);
  byId("help-keys").replaceChildren(
    ...[...gameHelp, ...commands].flatMap(([key, text = ""]) => [
      make("dt", {}, key ? make("kbd", {}, key) : ""),
      make("dd", {}, sentence(text)),
    ]),
  );
  byId<HTMLDialogElement>("help").showModal();
}
