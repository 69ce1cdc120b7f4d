// Small helpers for numbers, arrays and maps.

/** @type {<T>(items: Iterable<T>, value: (item: T) => number) => number} */
export const sum = (items, value) => {
  let total = 0;
  for (const item of items) total += value(item);
  return total;
};

/**
 * Returns the first item with the greatest value.
 * @type {<T>(items: T[], value: (item: T) => number) => T | undefined}
 */
export const most = (items, value) => items.reduce((best, item) => (value(item) > value(best) ? item : best), items[0]);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * Returns the least value that this percentage of the sorted values does not exceed.
 * @type {(sorted: Float64Array, percentage: number) => number}
 */
export const percentile = (sorted, percentage) =>
  sorted[Math.max(1, Math.ceil((sorted.length * percentage) / 100)) - 1];

/**
 * Returns the mean of the greatest one in `oneIn` of the sorted values, and of one value at least.
 * @type {(sorted: Float64Array, oneIn: number) => number}
 */
export const meanOfGreatest = (sorted, oneIn) => {
  const greatest = sorted.subarray(sorted.length - Math.ceil(sorted.length / oneIn));
  return sum(greatest, Number) / greatest.length;
};

/**
 * Adds each number in `more` to the one at the same place in `total`, at any depth.
 * @param {object} total
 * @param {object} more
 */
export function addUp(total, more) {
  const [into, from] = /** @type {Record<string, unknown>[]} */ ([total, more]);
  for (const key in from) {
    const value = from[key];
    if (typeof value === "number") into[key] = Number(into[key] ?? 0) + value;
    else if (value instanceof Object) addUp(Object(into[key]), value);
  }
}

/**
 * Returns the value of a key that must be in the map.
 * @type {<K, V>(map: Map<K, V>, key: K) => V}
 */
export const required = (map, key) => {
  const value = map.get(key);
  if (value === undefined) throw new Error(`The page has no ${key}.`);
  return value;
};

/** @type {<K, V>(map: Map<K, V>, key: K, create: () => NoInfer<V>) => V} */
export const getOrCreate = (map, key, create) => {
  if (!map.has(key)) map.set(key, create());
  return required(map, key);
};
