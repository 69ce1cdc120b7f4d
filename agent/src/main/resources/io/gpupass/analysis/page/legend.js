// What explains the chart: its legend, and the tip that follows the pointer.

/** @import { Band, Column } from "#page/columns.js" */
/** @import { TreeNode } from "#page/tree.js" */
import { hasFocus } from "#page/columns.js";
import { byId, element, swatch } from "#page/dom.js";
import { count, ms, nameOf } from "#page/format.js";
import { causeOf, hitchAt, hitchByWaitingFrame } from "#page/hitches.js";
import { sum } from "#page/lists.js";
import { passButton } from "#page/outline.js";
import { state } from "#page/state.js";
import { entryOf, isListed, totals } from "#page/totals.js";
import { branches, HUES, leaves, nodes } from "#page/tree.js";

const MAX_PASSES_IN_TIP = 8;

/** @param {TreeNode} node */
const costMs = node => sum(node.labels.filter(isListed), label => entryOf(label).exclusiveMs);

/** @type {(text: string, symbol?: string) => HTMLElement} */
const note = (text, symbol) =>
  element("span", { className: "note" }, symbol ? element("span", { className: `swatch ${symbol}` }) : "", text);

export function showLegend() {
  const present = (state.find ? leaves : branches)
    .filter(node => costMs(node) > 0)
    .sort((a, b) => costMs(b) - costMs(a));
  const shown = present.slice(0, HUES.length);
  const picked = nodes.get(state.pass);
  if (picked && !shown.includes(picked)) shown.push(picked);
  const left = present.filter(node => !shown.includes(node)).length;
  const legend = byId("legend");
  legend.replaceChildren(...shown.map(node => passButton(node, "legend")));
  if (left > 0) legend.append(note(`${count(left)} more in the table`));
  if (!state.find) legend.append(note("frame, by the wall clock", "wall"));
  if (hasFocus()) legend.append(note(`longest time of the ${state.pass ? "picked" : "found"} passes`, "peak"));
  if (totals.report.droppedPasses > 0) legend.append(note("passes were dropped", "dropped"));
}

/** @type {(className: string, timeMs: number, ...name: HTMLElement[]) => HTMLElement} */
const line = (className, timeMs, ...name) => element("div", { className }, ...name, `${ms(timeMs)} ms`);

/**
 * @param {Column} column
 * @param {Band | undefined} pointedAt
 * @param {number} x
 * @param {number} y
 */
export function showTip({ row, bands, peakMs }, pointedAt, x, y) {
  const hitch = hitchAt(row.number);
  const awaited = hitchByWaitingFrame.get(row.number);
  const listed = bands
    .toSorted((a, b) => b.ms - a.ms)
    .filter((band, rank) => rank < MAX_PASSES_IN_TIP || band === pointedAt || band.node.id === state.pass);
  const others = bands.filter(band => !listed.includes(band));
  const tip = byId("tip");
  tip.replaceChildren(element("b", {}, `Frame ${count(row.number)}`));
  if (hitch) tip.append(line("alert", hitch.frameMs, nameOf(`Hitch: ${causeOf(hitch)}`)));
  if (awaited)
    tip.append(element("div", { className: "alert" }, `Waits for the hitch of frame ${count(awaited.frame)}`));
  tip.append(
    line("", row.times.frameMs, nameOf("Wall clock")),
    line("rule", row.times.busyMs, nameOf("GPU busy")),
    ...listed.map(band =>
      line(band === pointedAt ? "pointed" : "", band.ms, swatch(band.node.colour), nameOf(band.node.path)),
    ),
  );
  if (peakMs !== null)
    tip.append(line("quiet", peakMs, nameOf(`Longest time of the ${state.pass ? "picked" : "found"} passes`)));
  if (others.length > 0)
    tip.append(
      line(
        "quiet",
        sum(others, band => band.ms),
        nameOf(`${count(others.length)} more`),
      ),
    );
  tip.style.left = `${x + 16 + tip.offsetWidth > innerWidth ? x - 16 - tip.offsetWidth : x + 16}px`;
  tip.style.top = `${Math.max(0, y)}px`;
}
