/** A piston's right face stays between x = `min` and x = `max`. The gas lies between that face and x = `end`. */
export const components = { Piston: { min: 0, max: 100, end: 200, speed: 1 } };
