// A plugin's sounds: files, or numbers for the synthesiser ZzFX, which is loaded only for a game that has sounds.
import type { Looks } from "./looks.ts";
import type { View } from "./view.ts";

type Sound = NonNullable<Looks["sounds"]>[string];

const buffers = new Map<Sound, AudioBuffer>();
let context: AudioContext | undefined;

export async function loadSound(name: string, sound: Sound): Promise<void> {
  const { ZZFX } = await import("zzfx");
  if (!context) {
    context = ZZFX.audioContext;
    // Browsers allow sound only after a gesture.
    for (const gesture of ["keydown", "pointerup"])
      addEventListener(gesture, () => ZZFX.audioContext.resume(), { capture: true });
  }
  if (typeof sound === "string") {
    const decoding = fetch(sound).then(async (file) => ZZFX.audioContext.decodeAudioData(await file.arrayBuffer()));
    buffers.set(
      sound,
      await decoding.catch(() =>
        Promise.reject(new Error(`the sound "${name}" could not be loaded from ${sound.slice(0, 200)}`)),
      ),
    );
    return;
  }
  const samples = Float32Array.from(ZZFX.buildSamples(...sound), (sample) => sample * ZZFX.volume);
  const buffer = context.createBuffer(1, samples.length, ZZFX.sampleRate);
  buffer.copyToChannel(samples, 0);
  buffers.set(sound, buffer);
}

export function playSound({ layers, isMuted }: View, name: string, volume: number, pitch: number): void {
  const all = layers.flatMap(({ sounds = {} }) => Object.entries(sounds));
  const sound = all.find(([each]) => each === name)?.[1];
  // Having no sounds at all is no error: a built-in game's rules also run without its looks, as in the editor.
  if (!sound && all.length === 0) return;
  if (!sound)
    throw new Error(`there is no sound "${name}" among the plugin's sounds (${all.map(([each]) => each).join(", ")})`);
  if (isMuted || context?.state !== "running") return;
  const source = new AudioBufferSourceNode(context, { buffer: buffers.get(sound), playbackRate: pitch });
  source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
  source.start();
}
