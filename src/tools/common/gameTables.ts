// A game's table goes into the editor without the component that makes it a game, and Play puts that back.
import { listedIn } from "../../table/load.ts";
import type { Table } from "../../table/schema.ts";
import type { TablePlugin } from "../../table/section.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { restartWith, startTable } from "../../timeline/restart.ts";
import type { Timeline } from "../../timeline/timeline.ts";
import { entitiesWith } from "./game.ts";
import type { GameEntry } from "./gameEntry.ts";

export function openInEditor(timeline: Timeline, { marker, section }: GameEntry): string {
  const start = startTable(timeline);
  const fields = section ? start[section.key as keyof Table] : start.components?.[marker];
  const game = fields && (section ? { [section.key]: fields } : { components: { [marker]: fields } });
  const withoutGame = (table: Table): Table => {
    for (const { components } of [table, ...listedIn(table)]) delete components?.[marker];
    return { ...table, ...(section && { [section.key]: undefined }), stats: { ...table.stats, outcome: undefined } };
  };
  return restartWith(timeline, "Opened in the editor.", withoutGame, { draft: { game } });
}

/** What Play adds to make the table a game again. A table from a link has no draft, so its parts identify the game. */
export function gamePutAside({ run, main: { world } }: Timeline): Partial<Table> | undefined {
  const games = world.plugins.flatMap((plugin: TablePlugin) => plugin.game ?? []);
  const { marker } =
    games.find(({ parts = {} }) => Object.keys(parts).some((part) => entitiesWith(world, part).length > 0)) ?? {};
  const kept = games.length > 0 ? (run.draft as { game?: Partial<Table> } | undefined)?.game : undefined;
  return kept ?? (marker === undefined ? undefined : { components: { [marker]: {} } });
}

export function playAgain(timeline: Timeline): string {
  const game = gamePutAside(timeline);
  if (!game) throw new Refusal("This table is no game.");
  const withGame = (table: Table): Table => ({
    ...table,
    ...game,
    components: { ...table.components, ...game.components },
  });
  return restartWith(timeline, "Playing your table.", withGame);
}
