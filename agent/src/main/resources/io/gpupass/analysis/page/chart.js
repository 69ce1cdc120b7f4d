// Draws the chart of frame times, and answers the pointer in it.

/** @import { Column } from "#page/columns.js" */
import uPlot from "uplot";
import { hasFocus, makeColumns, rowsPerColumn, topMsOf } from "#page/columns.js";
import { byId, themeColour } from "#page/dom.js";
import { count } from "#page/format.js";
import { rows } from "#page/frames.js";
import { causeOf, hitchAt } from "#page/hitches.js";
import { showTip } from "#page/legend.js";
import { go, zoomTo } from "#page/navigate.js";
import { run } from "#page/run.js";
import { state } from "#page/state.js";
import { view } from "#page/view.js";

const HEIGHT = 270;

/** @type {Column[]} */
let columns = [];
let topMs = 1;
/** @type {uPlot | undefined} */
let plot;
let dragged = false;
let beforeClick = state;

/** @type {(u: uPlot, column: number) => number} */
const leftOf = (u, column) => Math.round(u.valToPos(column - 0.5, "x", true));

/** @param {uPlot} u */
function drawBands(u) {
  const { ctx, bbox } = u;
  ctx.save();
  for (const [i, column] of columns.entries()) {
    const left = leftOf(u, i);
    const width = leftOf(u, i + 1) - left;
    let height = 0;
    let bottom = bbox.top + bbox.height;
    for (const band of column.bands) {
      height += band.ms;
      let y = Math.round(u.valToPos(height, "y", true));
      if (band === column.bands[0] && band.picked) y = Math.min(y, bottom - 2 * uPlot.pxRatio);
      y = Math.max(y, bbox.top);
      if (y >= bottom) continue;
      ctx.globalAlpha = state.pass && !band.picked ? 0.22 : 1;
      ctx.fillStyle = band.node.colour;
      ctx.fillRect(left, y, width, bottom - y);
      bottom = y;
    }
  }
  ctx.restore();
}

/**
 * Marks the chosen frame, the columns with dropped passes, and each hitch with as much of its cause as has room.
 * @param {uPlot} u
 */
function drawMarks(u) {
  const { ctx, bbox } = u;
  const unit = uPlot.pxRatio;
  const [text, alert] = ["--text", "--alert"].map(themeColour);
  ctx.save();
  ctx.font = `${11 * unit}px system-ui, sans-serif`;
  ctx.textAlign = "left";
  ctx.textBaseline = "middle";
  let drawn = 0;
  const marked = columns.flatMap((column, i) => (hitchAt(column.row.number) ? [u.valToPos(i, "x", true)] : []));
  for (const [i, column] of columns.entries()) {
    const x = u.valToPos(i, "x", true);
    const y = bbox.top - 8 * unit;
    const hitch = hitchAt(column.row.number);
    ctx.fillStyle = text;
    if (view.index >= column.first && view.index < column.end) {
      ctx.fillRect(x - unit / 2, bbox.top, unit, bbox.height);
      ctx.fill(new Path2D(`M${x} ${bbox.top + bbox.height}l${-4 * unit} ${6 * unit}h${8 * unit}z`));
    }
    ctx.fillStyle = alert;
    if (column.dropped)
      ctx.fillRect(leftOf(u, i), bbox.top + bbox.height + unit, leftOf(u, i + 1) - leftOf(u, i), 3 * unit);
    if (!hitch) continue;
    ctx.fill(new Path2D(`M${x} ${y + 5 * unit}l${-5 * unit} ${-9 * unit}h${10 * unit}z`));
    const room = (marked[++drawn] ?? ctx.canvas.width) - x - 14 * unit;
    ctx.fillText(
      [causeOf(hitch), hitch.cause].find(words => ctx.measureText(words).width < room) ?? "",
      x + 8 * unit,
      y,
    );
  }
  ctx.restore();
}

/**
 * @param {Column} column
 * @param {number} timeMs The height in the stack.
 */
function bandAt(column, timeMs) {
  let height = 0;
  return column.bands.find(band => {
    height += band.ms;
    return height > timeMs;
  });
}

/** @param {uPlot} u */
function hover(u) {
  const { left = -1, top = 0, idx } = u.cursor;
  const column = left >= 0 ? columns[idx ?? -1] : undefined;
  const area = u.over.getBoundingClientRect();
  byId("tip").hidden = !column;
  if (column) showTip(column, bandAt(column, u.posToVal(top, "y")), area.left + left, area.top + 8);
}

/** @param {uPlot} u */
function zoomToSelection(u) {
  if (u.select.width === 0) return;
  dragged = true;
  const { first } = columns[u.posToIdx(u.select.left)];
  const { end } = columns[u.posToIdx(u.select.left + u.select.width)];
  u.setSelect({ ...u.select, left: 0, width: 0 }, false);
  go(zoomTo(first, end - first));
}

/**
 * @param {uPlot} u
 * @param {MouseEvent} event
 */
function click(u, event) {
  if (dragged || event.detail > 1) return;
  const area = u.over.getBoundingClientRect();
  const column = columns[u.posToIdx(event.clientX - area.left)];
  const band = bandAt(column, u.posToVal(event.clientY - area.top, "y"));
  beforeClick = { ...state, frame: rows[view.index].number };
  go(event.shiftKey ? { pass: band?.node.id ?? "" } : { frame: column.row.number });
}

/** @type {(colour: string, width: number) => uPlot.Series} */
export const line = (colour, width) => ({ stroke: () => themeColour(colour), width, points: { show: false } });

export const axis = {
  stroke: () => themeColour("--quiet"),
  grid: { stroke: () => themeColour("--line"), width: 1 },
  ticks: { show: false },
};

/** @param {uPlot.AlignedData} data */
function create(data) {
  /** @type {uPlot.Options} */
  const options = {
    width: byId("chart").clientWidth,
    height: HEIGHT,
    padding: [18, 16, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { setScale: false, dist: 4 }, bind: { dblclick: () => null } },
    scales: { x: { time: false, range: () => [-0.5, columns.length - 0.5] }, y: { range: () => [0, topMs] } },
    axes: [
      {
        ...axis,
        size: 28,
        gap: 8,
        space: 90,
        grid: { show: false },
        incrs: [1, 2, 5, 10, 20, 50, 100, 200],
        values: (_, ticks) => ticks.map(i => (columns[i] ? count(rows[columns[i].first].first) : "")),
      },
      { ...axis, size: 64, values: (_, ticks) => ticks.map(t => `${t} ms`) },
    ],
    // The wall clock's line has a rim in the page's colour, so that it shows in front of any pass.
    series: [{}, line("--card", 2.5), line("--text", 1), line("--link", 1.5)],
    hooks: { drawAxes: [drawBands], draw: [drawMarks], setCursor: [hover], setSelect: [zoomToSelection] },
  };
  const u = new uPlot(options, data, byId("chart"));
  u.over.addEventListener("mousedown", () => {
    dragged = false;
  });
  u.over.addEventListener("click", event => click(u, event));
  // The first half of a double click has already picked a frame, which is taken back.
  u.over.addEventListener("dblclick", () => go({ ...beforeClick, from: null, to: null }, "replace"));
  addEventListener("resize", () => u.setSize({ width: byId("chart").clientWidth, height: HEIGHT }));
  return u;
}

export function showChart() {
  columns = makeColumns();
  topMs = topMsOf(columns);
  const range = `Frames ${count(rows[view.first].first)} to ${count(rows[view.end - 1].last)}`;
  const covered = rowsPerColumn() * run.stride;
  const which = hasFocus() ? "the peak of" : "the slowest of";
  const choice = covered > 1 ? `, ${which} every ${count(covered)}` : "";
  byId("range").textContent = `${range}${choice}. Drag to zoom, click a frame to see its passes.`;
  const wall = columns.map(column => (state.find ? null : column.row.times.frameMs));
  /** @type {uPlot.AlignedData} */
  const data = [columns.map((_, i) => i), wall, wall, columns.map(column => column.peakMs)];
  if (plot) plot.setData(data);
  else plot = create(data);
}

export const redrawChart = () => plot?.redraw(false, true);
