/**
 * The numbers that each resting contact has in `world.loads`: its ball, the other entity, and then what it bore in half a
 * tick: the impulse along its normal, that of friction, and the torque of rolling resistance.
 */
export const LOAD_SIZE = 5;

export const NO_LOADS = new Float64Array(0);
