import { editsAhead } from "../../timeline/edit.ts";
import { startTable } from "../../timeline/restart.ts";
import { byId } from "../../view/dom.ts";
import { type App, act } from "../app.ts";
import { downloadTable, presentTable } from "../share.ts";
import { closeDialogs } from "./sections.ts";

/** Asks whether to leave a table that storage would not take, and offers it as a file. Escape means no. */
export async function confirmLeaving(app: App): Promise<boolean> {
  const dialog = byId<HTMLDialogElement>("leaving");
  closeDialogs();
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  if (dialog.returnValue === "download") {
    const { view } = app;
    // After a rewind only the start has every edit.
    act(app, () => downloadTable(editsAhead(view.timeline) > 0 ? startTable(view.timeline) : presentTable(view)));
  }
  return ["download", "leave"].includes(dialog.returnValue);
}
