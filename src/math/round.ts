/** Drops the noise that sums of decimals leave, such as 0.30000000000000004. */
export const tidy = (value: number): number => Number(value.toPrecision(13));

export const snap = (value: number, grid: number): number => tidy(Math.round(value / grid) * grid);

/** A number short enough for a label. */
export const brief = (value: number): number => Number(value.toPrecision(3));
