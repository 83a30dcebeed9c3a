// Schemas for a table file's values. Each message completes a sentence that starts with the field's place and value.
import * as v from "valibot";
import { COORDINATES, MAX_VELOCITY, SIZES } from "../sim/components.ts";
import { NAME } from "../sim/registry.ts";
import { formatCount, formatRange } from "./error.ts";

export type Optional<T, Keys extends keyof T> = Omit<T, Keys> & Partial<Pick<T, Keys>>;

type NumberSchema = v.GenericSchema<number>;

export function number(min: number, max: number): NumberSchema {
  const message = `must be ${formatRange([min, max])}`;
  return v.pipe(v.number("must be a number"), v.minValue(min, message), v.maxValue(max, message));
}

export const whole = (min: number, max: number): NumberSchema =>
  v.pipe(number(min, max), v.integer("must be a whole number"));

export const text = (max: number): v.GenericSchema<string> =>
  v.pipe(v.string("must be text in quotes"), v.maxLength(max, `must be at most ${max} characters`));

/** Capitals and spaces around the word do not matter. */
export function oneOf<const T extends string>(options: readonly T[]): v.GenericSchema<unknown, T> {
  const message = `must be ${options.map((option) => `"${option}"`).join(" or ")}`;
  return v.pipe(v.string(message), v.trim(), v.toLowerCase(), v.picklist(options, message));
}

export const list = <T extends v.GenericSchema>(item: T, max: number): v.GenericSchema<unknown, v.InferOutput<T>[]> =>
  v.pipe(v.array(item, "must be a list in [ ]"), v.maxLength(max, `must hold at most ${formatCount(max)}`));

export const range = (bound: NumberSchema): v.GenericSchema<[number, number]> =>
  v.pipe(
    v.strictTuple([bound, bound], "must be a pair [min, max]"),
    v.check(([min, max]) => min <= max, "must have the smaller number first"),
  );

export const isObject = (data: unknown): data is object =>
  typeof data === "object" && data !== null && !Array.isArray(data);

/** Valibot accepts a list as an object, so without this an object with no required field could be given as [ ]. */
export const noList = <T>(schema: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T> =>
  v.pipe(v.unknown(), v.check<unknown, string>(isObject, "must be an object in { }"), schema);

const finite = v.pipe(v.number("must be a number"), v.finite("must be a finite number"));
export const word = v.pipe(v.string(), v.regex(NAME, "must be a word of up to 40 characters"));
const numbersByName = noList(v.record(word, finite));
export const components = noList(v.record(word, v.nullable(numbersByName)));

export const coordinate = number(...COORDINATES);
export const speed = number(0, MAX_VELOCITY);
export const size = number(...SIZES);
export const tally = v.optional(whole(0, 1e18), 0);
