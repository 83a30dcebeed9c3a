/** A component is one array per field, indexed by entity id. */
export type Store<Field extends string> = Record<Field, Float64Array>;

/**
 * A ball is Position, Velocity, Radius, Mass and Color. A wall is WallRect, SpeedFactor and Color.
 * A pocket is Position, Pocket and Color. The cloth, one entity a world, has Drag.
 */
export interface Components {
  Position: Store<"x" | "y">;
  /** Table units per tick. */
  Velocity: Store<"x" | "y">;
  Radius: Store<"value">;
  WallRect: Store<"left" | "top" | "right" | "bottom">;
  /** Multiplies the velocity of a ball that bounces off. */
  SpeedFactor: Store<"value">;
  /** 0 stands for the radius squared. */
  Mass: Store<"value">;
  /** 0xRRGGBB, or NO_COLOR. */
  Color: Store<"value">;
  Pocket: Store<"radius" | "minSpeed" | "maxSpeed">;
  /** The share of its speed that a ball loses each tick. */
  Drag: Store<"value">;
}

export const NO_COLOR = -1;

export function createComponents(): Components {
  return {
    Position: store("x", "y"),
    Velocity: store("x", "y"),
    Radius: store("value"),
    WallRect: store("left", "top", "right", "bottom"),
    SpeedFactor: store("value"),
    Mass: store("value"),
    Color: store("value"),
    Pocket: store("radius", "minSpeed", "maxSpeed"),
    Drag: store("value"),
  };
}

const FIRST_CAPACITY = 32;

export const store = <Field extends string>(...fields: Field[]): Store<Field> =>
  Object.fromEntries(fields.map((field) => [field, new Float64Array(FIRST_CAPACITY)])) as Store<Field>;

/** A write past the end of a typed array is lost silently, so stores grow before an entity uses them. */
export function resize(stores: Store<string>[], capacity: number): void {
  for (const component of stores) {
    for (const [field, values] of Object.entries(component)) {
      component[field] = new Float64Array(capacity);
      component[field].set(values);
    }
  }
}
