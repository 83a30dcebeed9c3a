// bitecs knows which entity has which component, but stores no values. The registry makes the arrays that hold them,
// from the components' declarations. Growing, saving and rewinding then work on any component alike.

/** A field of a built-in component. The file format, the inspector and Restart all follow from this declaration. */
export interface Field {
  /** The field's name in a table file. Two fields with the same key are the two `part`s of a pair or a point. */
  key: string;
  part?: 0 | 1 | "x" | "y";
  label: string;
  /** The value that a new entity starts with. It may lie outside the range, to stand for "none". */
  default: number;
  range: readonly [min: number, max: number];
  /** "required": a file must give the field. "written": a snapshot always includes it. Others are saved only if set. */
  inFiles?: "required" | "written";
  /** A table file gives the value as text, such as "#ff8800". */
  isColor?: boolean;
  isWhole?: boolean;
  /** Motion changes this field, so an edit to it in mid-run applies only to that run, and Restart drops the edit. */
  isMotion?: boolean;
  /** For a far edge or end, the key of the near one. Their difference is the body's size, which Restart keeps. */
  sizeFrom?: string;
  /** What the inspector shows while the field is not set. */
  placeholder?: string;
}

/** Component names, each with its fields. A plugin's field is a default value, or "entity" if it holds an id. */
export type Declarations = Record<string, Record<string, number | "entity" | Field>>;

/** One array per field, indexed by entity id. */
export type Store = Record<string, Float64Array>;
export type Stores<D> = { [Name in keyof D]: Record<keyof D[Name], Float64Array> };

/** One field of one component. */
export interface Column {
  component: string;
  field: string;
  initial: number;
  /** Whether its values are entity ids, with 0 for none. */
  isReference: boolean;
  store: Store;
  /** The same array as `store[field]`, except during an exact tick: see grid/loan.ts. */
  values: Float64Array;
}

/** A trie from a list of components to its query's key. Rebuilding the key for each query would slow small tables. */
export interface QueryKeys {
  key?: string;
  next: Map<object, QueryKeys>;
}

export interface Registry {
  stores: Record<string, Store>;
  names: Map<object, string>;
  keys: QueryKeys;
  columns: Column[];
  /** The length of every column. */
  capacity: number;
}

export const createRegistry = (capacity: number): Registry => ({
  stores: {},
  names: new Map(),
  keys: { next: new Map() },
  columns: [],
  capacity,
});

export const NAME = /^[A-Za-z]\w{0,39}$/;

/** bitecs would mistake a store that has a field with one of these names for something other than a component. */
const RESERVED_FIELDS = ["component", "data"];

/** Adds the components. `owner` names their plugin in an error. */
export function declare(registry: Registry, declarations: Declarations, owner: string): void {
  const fail = (cause: string): never => {
    throw new Error(`plugin "${owner}": ${cause}`);
  };
  for (const [component, fields] of Object.entries(declarations)) {
    if (!NAME.test(component)) fail(`the component name "${component}" must be a word of up to 40 characters`);
    if (component in registry.stores) fail(`the component name ${component} is taken`);
    if (typeof fields !== "object" || !fields) fail(`${component} must list its fields, such as { hits: 1 } or {}`);
    const store: Store = {};
    registry.stores[component] = store;
    registry.names.set(store, component);
    for (const [field, declared] of Object.entries(fields)) {
      if (!NAME.test(field) || RESERVED_FIELDS.includes(field) || field in store) {
        fail(`${component} cannot have a field named "${field}"`);
      }
      const isReference = declared === "entity";
      const initial = isReference ? 0 : typeof declared === "number" ? declared : declared.default;
      store[field] = new Float64Array(registry.capacity);
      registry.columns.push({ component, field, initial, isReference, store, values: store[field] });
    }
  }
}

/** A write past the end of a typed array is lost silently, so the columns grow before an entity uses them. */
export function reserve(registry: Registry, entity: number): void {
  if (entity < registry.capacity) return;
  registry.capacity = entity + Math.min(entity >> 1, 20_000);
  for (const column of registry.columns) {
    const values = new Float64Array(registry.capacity);
    values.set(column.values);
    column.store[column.field] = column.values = values;
  }
}

export function writeDefaults(columns: Column[], entity: number): void {
  for (const { values, initial } of columns) values[entity] = initial;
}
