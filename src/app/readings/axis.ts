/** Short labels, such as 12K, with as many digits as it takes to tell each from its neighbours. */
export function axisLabels(values: number[]): string[] {
  for (let digits = 3; ; digits++) {
    const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: digits });
    const labels = values.map((value) => {
      const isExtreme = value !== 0 && (Math.abs(value) < 0.001 || Math.abs(value) >= 1e15);
      return isExtreme ? Number(value.toPrecision(digits)).toExponential() : compact.format(value);
    });
    if (new Set(labels).size === new Set(values).size || digits === 17) return labels;
  }
}
