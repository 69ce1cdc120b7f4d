// The comparison with a base run. It covers the whole recording, whatever the zoom.

/** @import { Change } from "#page/run.js" */
import { byId, element } from "#page/dom.js";
import { ms, percent, signed } from "#page/format.js";
import { run } from "#page/run.js";
import { fillTable } from "#page/small-table.js";

/** @param {Change} change */
const isSlower = change => change.verdict === "SLOWER";

/** @param {Change} change */
const differenceMs = change => Math.abs((change.newMs ?? 0) - (change.baseMs ?? 0));

/** @type {(value: number | undefined, format: (value: number) => string) => string} */
const optional = (value, format) => (value === undefined ? "" : format(value));

/** @param {Change} change */
export function verdictOf(change) {
  const className = isSlower(change) ? "slower" : change.verdict === "faster" ? "faster" : "quiet";
  return element("span", { className }, change.verdict);
}

export function showBase() {
  byId("base").hidden = !run.base;
  if (!run.base) return;
  const { file, rows, busyRows, conclusions, warnings } = run.base;
  const worstFirst = rows.toSorted(
    (a, b) => Number(isSlower(b)) - Number(isSlower(a)) || differenceMs(b) - differenceMs(a),
  );
  byId("base-title").textContent = `Against ${file}`;
  byId("base-words").replaceChildren(
    ...conclusions.map(line => element("li", {}, line)),
    ...warnings.map(line => element("li", { className: "quiet" }, `Warning: ${line}.`)),
  );
  fillTable(
    "changes",
    ["Pass", "Base ms", "New ms", "Change", "Noise", "Verdict"],
    [...worstFirst, ...busyRows].map(change => [
      change.label,
      optional(change.baseMs, ms),
      optional(change.newMs, ms),
      optional(change.fraction, signed),
      optional(change.noise, noise => `\u00b1${percent(noise)}`),
      verdictOf(change),
    ]),
  );
}
