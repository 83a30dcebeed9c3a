import { byId } from "../../view/dom.ts";
import { type App, act } from "../app.ts";
import { downloadTable } from "../share.ts";
import { savedOf } from "../storage/saved.ts";
import { closeDialogs } from "./sections.ts";

/** Asks whether to leave a table that storage would not take, and offers it as a file. Escape means no. */
export async function confirmLeaving(app: App): Promise<boolean> {
  const dialog = byId<HTMLDialogElement>("leaving");
  closeDialogs();
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  if (dialog.returnValue === "download") {
    const { table, now = table } = savedOf(app.view.timeline);
    act(app, () => downloadTable(now));
  }
  return ["download", "leave"].includes(dialog.returnValue);
}
