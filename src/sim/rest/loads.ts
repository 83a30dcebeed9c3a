/**
 * A load is what a resting contact bore in half a tick, kept as the next tick's warm start. In `world.loads` it is five
 * numbers: the ball, the other entity, and the impulses of the normal force, friction and rolling resistance.
 */
export const LOAD_SIZE = 5;

export const NO_LOADS = new Float64Array(0);
