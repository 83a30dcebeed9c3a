// What the page does for any game: it loads its art, keeps its best score, and ends it with a card.
import { height, width } from "../math/rect.ts";
import { loadImage } from "../render/images.ts";
import { backgroundOf } from "../render/ownLooks.ts";
import { blame } from "../sim/blame.ts";
import { colorText } from "../sim/color.ts";
import { formatCount } from "../table/error.ts";
import type { Table } from "../table/schema.ts";
import { firstTable } from "../timeline/moment.ts";
import { startTable } from "../timeline/restart.ts";
import { inputsOf, isEdit } from "../timeline/run.ts";
import type { Timeline } from "../timeline/timeline.ts";
import { hold, padNames, release } from "./input.ts";
import { keyNameFault } from "./keyName.ts";
import { hasGame, type Layer } from "./layer.ts";
import type { Button, Card, Looks } from "./looks.ts";
import { rewindTo } from "./loop.ts";
import type { ScreenButton, ScreenState } from "./screen.ts";
import { loadSound } from "./sound.ts";
import { isBusy, isPlayingBack, outlineIn, pause, resume, type View, worldIn } from "./view.ts";

const FIELDS =
  "keys pointer touches buttons translate sounds camera status help score card images background lookOf isTeaching draw drawUnder";

/** Checks a plugin's looks, loads its images and sounds, and returns a layer with only the public fields. */
export async function layerOf(plugin: Looks & { name: string }): Promise<Layer> {
  const { name, keys = {}, images = {}, sounds = {} } = plugin;
  const fail = ({ message }: { message: string }): never => {
    throw new Error(`plugin "${name}": ${message}`);
  };
  for (const [input, names] of Object.entries(keys)) {
    if (!Array.isArray(names)) fail({ message: `keys.${input} must be a list in [ ]` });
    const fault = names.map(keyNameFault).find(Boolean);
    if (fault) fail({ message: `keys.${input}: ${fault}` });
  }
  await Promise.all([
    ...Object.entries(images).map(([each, url]) => loadImage(each, url)),
    ...Object.entries(sounds).map(([each, sound]) => loadSound(each, sound)),
  ]).catch(fail);
  const fields = (FIELDS.split(" ") as (keyof Looks)[]).map((field) => {
    const value: unknown = plugin[field];
    if (typeof value !== "function") return [field, value];
    return [field, (...given: unknown[]) => blame(`plugin "${name}", ${field}`, () => value.apply(plugin, given))];
  });
  return Object.fromEntries(fields);
}

export const randomSeed = (): number => Math.floor(2 ** 32 * Math.random());

/** A run that has been rewound, stepped, slowed down or edited sets no record. */
export function isPractice({ run, now }: Timeline): boolean {
  if (now.tick < run.end && !run.isOver) run.wasRewound = true;
  return !!run.wasRewound || run.log.some(isEdit);
}

/** The run as a table: its start, and all its input. */
export function replayOf(timeline: Timeline): Table {
  const { run } = timeline;
  const start = run.resumed ? firstTable(run) : startTable(timeline);
  return { ...start, replay: { ticks: run.end, inputs: inputsOf(run) } };
}

/** What the surrounding page does for a game. */
export interface GameHost {
  /** Undefined where no best score is kept, as for someone else's replay. */
  records?: {
    best(): number | undefined;
    keep(score: number, better: (a: number, b: number) => number): void;
    whyNot?(): string | undefined;
  };
  newGame(): unknown;
  share?(replay: Table): unknown;
  finish?(card: Card): void;
}

export interface Game {
  afterTick(): void;
  isOver(): boolean;
  /** Presses the first button of the game-over card, for a key or a gamepad. */
  confirm(): unknown;
  watch(): void;
  screen(): ScreenState;
}

/** The game-over card ignores keys for this long, since the player may still be pressing them for the game. */
const CARD_GUARD_MS = 800;

export function createGame(view: View, host: GameHost): Game {
  const first = <Field extends keyof Looks>(field: Field): Looks[Field] =>
    view.layers.find((layer) => layer[field])?.[field];
  const cardNow = (): Card | undefined => first("card")?.(worldIn(view));
  const isWatching = (): boolean => view.timeline.now.tick < view.timeline.run.end;
  let endedAt = -Infinity;
  let kept: number | undefined;

  function keepScore(): void {
    const [score, world] = [first("score"), worldIn(view)];
    const value = score?.of(world);
    if (!score || value === undefined || value === kept || !(score.counts?.(world) ?? true)) return;
    if (
      isPractice(view.timeline) ||
      view.timeline.run.isOver ||
      host.records?.whyNot?.() ||
      (value === 0 && !cardNow()?.result)
    )
      return;
    kept = value;
    host.records?.keep(value, score.lowestWins ? Math.min : Math.max);
  }

  function asScreenButton({ label, input, isOn }: Button): ScreenButton {
    if (!view.layers.some(({ keys = {} }) => Object.hasOwn(keys, input))) {
      throw new Error(`the button "${label}" has the input "${input}", which is not among the plugin's keys`);
    }
    const press = (): void => {
      hold(view, `button ${input}`, [input]);
      if (!view.running) resume(view);
    };
    return { label, isOn, press, release: () => release(view, `button ${input}`) };
  }

  const game: Game = {
    afterTick() {
      const { run } = view.timeline;
      if ((view.hurry || (view.running && view.clock.speed < 1)) && !run.isOver) run.wasRewound = true;
      keepScore();
      const card = cardNow();
      if (!card?.result || (run.isOver && !isBusy(view))) return;
      run.isOver = true;
      endedAt = performance.now();
      pause(view);
      host.finish?.(card);
      awaitPad();
    },
    isOver: () => !!cardNow()?.result,
    confirm: () => (performance.now() - endedAt > CARD_GUARD_MS ? host.newGame() : undefined),
    watch() {
      rewindTo(view, 0);
      resume(view);
    },

    screen() {
      const [world, score, card, outline] = [worldIn(view), first("score"), cardNow(), outlineIn(view)];
      const isTouch = matchMedia("(pointer: coarse)").matches;
      const [value, best] = [score?.of(world), host.records?.best()];
      const whyNot =
        host.records?.whyNot?.() ??
        (isPractice(view.timeline) ? "A run that is rewound or slowed earns no best." : undefined);
      const isUncounted = !!host.records && value !== undefined && !!whyNot;
      const paused = !isBusy(view) && !card?.result && `Paused. ${isTouch ? "Tap" : "Press Space"} to play.`;
      const banner = isPlayingBack(view) ? "Replay. Play to take over." : isWatching() ? "Replay" : paused || undefined;
      const status = view.layers.map((layer) => layer.status?.(world));
      const isBest = !!value && value === best && !isUncounted;
      const shown = (buttons: Button[] = []): ScreenButton[] =>
        buttons.filter(({ isForTouch }) => isTouch || !isForTouch).map(asScreenButton);
      const { color } = backgroundOf(view.layers);
      const { timeline } = view;
      const acting = (label: string, action: () => unknown): ScreenButton => ({ label, press: () => view.act(action) });
      return {
        color: color === undefined ? undefined : colorText(color),
        aspect: hasGame(view.layers) && timeline.followers.length === 0 ? width(outline) / height(outline) : undefined,
        score:
          value === undefined
            ? undefined
            : {
                value: formatCount(value),
                note: [
                  value === 1 ? score?.unit?.replace(/s$/, "") : score?.unit,
                  isUncounted ? "no best" : best !== undefined && `best ${formatCount(best)}`,
                ]
                  .filter(Boolean)
                  .join(", "),
              },
        status: status.filter(Boolean).join(" · "),
        banner: hasGame(view.layers) ? banner : undefined,
        help: first("help")?.(world, isTouch),
        buttons: shown(view.layers.flatMap((layer) => layer.buttons?.(world) ?? [])),
        card: card && {
          title: card.title,
          text: [
            card.text,
            card.result &&
              value !== undefined &&
              [
                best !== undefined &&
                  (isBest ? `★ Your best yet: ${formatCount(best)}.` : `Your best: ${formatCount(best)}.`),
                isUncounted && whyNot,
              ]
                .filter(Boolean)
                .join(" "),
          ]
            .filter(Boolean)
            .join("\n"),
          isWon: card.result === "won" || (!!card.result && isBest),
          buttons: card.result
            ? [
                acting("New game", host.newGame),
                acting("Watch it", game.watch),
                ...(host.share ? [acting("Share the replay", () => host.share?.(replayOf(timeline)))] : []),
              ]
            : shown(card.buttons),
        },
      };
    },
  };

  /** Polls the gamepad while the game-over card is up. Otherwise only ticks read it, and none is running. */
  function awaitPad(): void {
    if (view.life.signal.aborted || !game.isOver()) return;
    if (padNames().includes("PadA")) view.act(game.confirm);
    requestAnimationFrame(awaitPad);
  }
  return game;
}
