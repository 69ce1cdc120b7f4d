// The sortable table of the zoomed frames' passes. A column for which no pass has a value is left out.

/** @import { Entry, Part } from "#page/run.js" */
/** @import { Line } from "#page/tree.js" */
import { verdictOf } from "#page/base.js";
import { markCutColumns } from "#page/cut-columns.js";
import { button, byId, element } from "#page/dom.js";
import { count, meanCount, ms, percent, shortOf, signed } from "#page/format.js";
import { most, sum } from "#page/lists.js";
import { go } from "#page/navigate.js";
import { isPicked, partCell, treeCell, unfold } from "#page/outline.js";
import { run } from "#page/run.js";
import { DEFAULTS, state } from "#page/state.js";
import { entryOf, isListed, totals } from "#page/totals.js";
import { leaves, top } from "#page/tree.js";
import { view } from "#page/view.js";

/** @typedef {Part & Partial<Entry>} Item A pass, or a part, which has fewer values. */
/** @typedef {number | string | undefined} Value */

/**
 * @typedef {object} Column
 * @property {string} key
 * @property {string} title
 * @property {(item: Item) => Value} value
 * @property {(value: number) => string} [format] Only a column of numbers has this.
 * @property {boolean} [adds] True if a group shows the sum of its passes.
 */

const changes = new Map(run.base?.rows.map(change => [change.label, change]));

/** @param {Item} item */
const changeOf = item => (view.whole && item.kind ? changes.get(item.label) : undefined);

/** @type {(key: string, title: string, total: (item: Item) => number | undefined, format?: Column["format"]) => Column} */
const perFrame = (key, title, total, format = ms) => ({
  key,
  title,
  format,
  adds: true,
  value: item => {
    const value = total(item);
    return value === undefined ? undefined : value / totals.report.frames;
  },
});

/** @type {Column[]} */
const COLUMNS = [
  { key: "name", title: "Pass", value: item => item.label },
  perFrame("mean", "Mean", item => item.totalMs),
  { key: "change", title: "Change", value: item => changeOf(item)?.fraction, format: signed },
  perFrame("exclusive", "Exclusive", item => item.exclusiveMs),
  perFrame(
    "share",
    "Of busy",
    item => item.exclusiveMs,
    time => percent(time / (totals.report.busyMs / totals.report.frames || 1)),
  ),
  perFrame(
    "passes",
    "Passes",
    item => item.passes,
    n => (n < 0.1 ? n.toPrecision(1) : n.toFixed(1)),
  ),
  { key: "p50", title: "p50", value: item => item.p50Ms, format: ms },
  { key: "p95", title: "p95", value: item => item.p95Ms, format: ms },
  { key: "p99", title: "p99", value: item => item.p99Ms, format: ms },
  { key: "max", title: "Max", value: item => item.maxMs, format: ms },
  { key: "site", title: "Call site", value: item => item.callSite?.replace(/.*\((.*)\)$/, "$1") || undefined },
  { key: "kind", title: "Kind", value: item => item.kind },
  perFrame("draws", "Draws", item => item.draws || undefined, meanCount),
  perFrame("dispatches", "Dispatches", item => item.dispatches || undefined, meanCount),
  { key: "target", title: "Target", value: item => (item.width ? `${item.width}\u00d7${item.height}` : undefined) },
  perFrame("workgroups", "Workgroups", item => item.workgroups || undefined, count),
  perFrame("vertices", "Vertices", item => item.statistics?.vertexInvocations, count),
  perFrame("clipperIn", "Clipper in", item => item.statistics?.clipperInvocations, count),
  perFrame("clipperOut", "Clipper out", item => item.statistics?.clipperPrimitives, count),
  perFrame("fragments", "Fragments", item => item.statistics?.fragmentInvocations, count),
  perFrame("compute", "Compute", item => item.statistics?.computeInvocations, count),
];

/** @type {(column: Column, line: Line) => (number | string)[]} */
const valuesIn = (column, line) => line.labels.flatMap(label => column.value(entryOf(label)) ?? []);

/** @type {(column: Column, line: Line) => Value} */
const valueIn = (column, line) => {
  const values = valuesIn(column, line);
  if (line.node.entry) return values[0];
  return column.adds && values.length > 0 ? sum(values, Number) : undefined;
};

/**
 * A group that has no value of its own is sorted by the greatest number, or the first text, of its passes.
 * @param {Column} column
 * @param {boolean} descending
 */
function orderBy(column, descending) {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return {
    /** @param {Line} line */
    keyOf: line =>
      valueIn(column, line) ??
      (column.format
        ? (most(valuesIn(column, line), Number) ?? -Number.MAX_VALUE)
        : (valuesIn(column, line).map(String).sort(compare)[0] ?? "")),
    /** @type {(a: Value, b: Value) => number} */
    compare: (a, b) => (descending ? -1 : 1) * (column.format ? Number(a) - Number(b) : compare(String(a), String(b))),
  };
}

/** @type {(column: Column, value: Value, item?: Item) => HTMLElement} */
const cell = (column, value, item) => {
  const node = element("td", { className: column.format ? "" : `text ${column.key}` });
  if (value !== undefined) node.append(column.format ? column.format(Number(value)) : String(value));
  if (column.key === "site") node.title = item?.callSite ?? "";
  const change = column.key === "change" && item && changeOf(item);
  if (change) node.append(" ", verdictOf(change));
  return node;
};

/** @type {(className: string, name: HTMLElement, cells: HTMLElement[]) => HTMLElement} */
const row = (className, name, cells) =>
  element("tr", { className }, element("td", { className: "text" }, name), ...cells);

/**
 * @param {Line} line
 * @param {Column[]} columns Those after the name.
 */
function rowsOf(line, columns) {
  const { node } = line;
  const entry = totals.entries.get(node.id);
  const name = treeCell(line, "table", state.flat ? shortOf(node.path) : node.title);
  return [
    row(
      `${entry ? "pass" : "group"}${isPicked(line) ? " picked" : ""}`,
      name,
      columns.map(column => cell(column, valueIn(column, line), entry)),
    ),
    ...(entry?.parts ?? []).map(part =>
      row(
        "part",
        partCell(part.label, line),
        columns.map(column => cell(column, column.value(part))),
      ),
    ),
  ];
}

export function showTable() {
  const columns = COLUMNS.filter(
    (column, i) => i < 2 || totals.report.entries.some(entry => column.value(entry) !== undefined),
  );
  const sort = columns.some(column => column.key === state.sort.replace(/^-/, "")) ? state.sort : DEFAULTS.sort;
  const [sorted] = columns.filter(column => column.key === sort.replace(/^-/, ""));
  const descending = sort.startsWith("-");
  const heads = columns.map(column => {
    const next = (column === sorted ? !descending : column.format) ? `-${column.key}` : column.key;
    return element(
      "th",
      {
        className: column.format ? "" : "text",
        ariaSort: column !== sorted ? null : descending ? "descending" : "ascending",
      },
      button(`sort ${column.key}`, { onclick: () => go({ sort: next }) }, column.title),
    );
  });
  const body = element("tbody");
  const lines = unfold(state.flat ? leaves : top, isListed, orderBy(sorted, descending));
  for (const line of lines) body.append(...rowsOf(line, columns.slice(1)));
  byId("passes").replaceChildren(element("thead", {}, element("tr", {}, ...heads)), body);
  markCutColumns();
  byId("table-scope").textContent =
    lines.length === 0 && state.find
      ? `No pass of ${totals.scope} matches the search.`
      : `Per frame, over ${totals.scope}. Times in ms. Click a column to sort.`;
}
