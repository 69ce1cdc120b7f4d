// The one-off passes and the loading work. Both lists cover the whole recording, whatever the zoom.

/** @import { Total } from "#page/run.js" */
import { byId } from "#page/dom.js";
import { count, ms, percent } from "#page/format.js";
import { run } from "#page/run.js";
import { fillTable } from "#page/small-table.js";
import { nodeOf } from "#page/tree.js";

const HEADS = ["Pass", "ms in all", "Passes", "Kind"];

/** @type {(total: Total) => [string, ...string[]]} */
const cells = total => [total.label, ms(total.totalMs), count(total.passes), total.kind];

/** @param {Total} total */
const ofBusy = total => percent((nodeOf(total.label).entry?.exclusiveMs ?? 0) / (run.report.busyMs || 1));

export function showApart() {
  const { oneOffs, setAside, setAsideUntimed } = run.report;
  byId("one-off").hidden = oneOffs.length === 0;
  fillTable(
    "one-off-passes",
    [...HEADS, "Of busy"],
    oneOffs.map(total => [...cells(total), ofBusy(total)]),
  );
  byId("loading").hidden = setAside.length + setAsideUntimed === 0;
  byId("untimed").textContent = setAsideUntimed > 0 ? `Not timed: ${count(setAsideUntimed)}.` : "";
  byId("loading-passes").hidden = setAside.length === 0;
  fillTable("loading-passes", HEADS, setAside.map(cells));
}
