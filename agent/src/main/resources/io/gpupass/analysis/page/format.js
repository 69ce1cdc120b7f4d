// How names and numbers are shown.

import { element } from "#page/dom.js";
import { run } from "#page/run.js";

const shortNames = new Map(Object.entries(run.shortNames));

/** @param {string} name */
export const shortOf = name => shortNames.get(name) ?? name;

/** @param {string} name */
export const nameOf = (name, text = shortOf(name)) => element("span", { className: "name", title: name }, text);

export const count = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 }).format;

const MILLISECONDS = new Intl.NumberFormat("en-US", {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
  minimumSignificantDigits: 2,
  maximumSignificantDigits: 2,
  roundingPriority: "morePrecision",
  useGrouping: false,
});

/**
 * Shows a time such as 12.30 or 0.0042. Less than ten nanoseconds are shown as zero.
 * @param {number} time
 */
export const ms = time => MILLISECONDS.format(Math.abs(time) < 1e-5 ? 0 : time);

/** Shows a mean count such as 3,001, 2.5 or 0.017. */
export const meanCount = new Intl.NumberFormat("en-US", {
  maximumFractionDigits: 0,
  maximumSignificantDigits: 2,
  roundingPriority: "morePrecision",
}).format;

/** @param {number} bytes */
export const size = bytes => (bytes >= 1e6 ? `${(bytes / 1e6).toFixed(1)} MB` : `${meanCount(bytes / 1e3)} KB`);

/** @param {number} fraction */
export const percent = fraction => `${(100 * fraction).toFixed(1)}%`;

/** @param {number} fraction */
export const signed = fraction => (fraction < 0 ? "" : "+") + percent(fraction);
