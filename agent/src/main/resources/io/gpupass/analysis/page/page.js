// The page's entry point. It puts the parts together, and after a change of the state draws those that depend on it.

import { showApart } from "#page/apart.js";
import { showBase } from "#page/base.js";
import { showCalls } from "#page/calls.js";
import { redrawChart, showChart } from "#page/chart.js";
import { listenToControls, showControls } from "#page/controls.js";
import { byId, element, reveal } from "#page/dom.js";
import { showFigures } from "#page/figures.js";
import { showFindings } from "#page/findings.js";
import { searchFlame, showFlame, updateFlame } from "#page/flame-frame.js";
import { showFrameFacts } from "#page/frame-facts.js";
import { showHistogram } from "#page/histogram.js";
import { showHitchList } from "#page/hitch-list.js";
import { showLegend } from "#page/legend.js";
import { redrawMemory, showMemory } from "#page/memory.js";
import { startNavigation } from "#page/navigate.js";
import { showRenderThread } from "#page/render-thread.js";
import { run } from "#page/run.js";
import { state } from "#page/state.js";
import { showTable } from "#page/table.js";
import { startTheme } from "#page/theme.js";
import { showTimeline } from "#page/timeline.js";
import { updateTotals } from "#page/totals.js";
import { updateView, view } from "#page/view.js";

const root = document.documentElement;
const zoom = () => [view.first, view.end];

/** @type {[inputs: () => unknown, draw: () => void][]} A part is drawn when its inputs change, in this order. */
const PARTS = [
  [zoom, updateTotals],
  [zoom, showHistogram],
  [zoom, showCalls],
  [() => [zoom(), view.index], showHitchList],
  [() => [zoom(), state.pass], showFigures],
  [() => [zoom(), state.pass, state.find, state.peaks], showChart],
  [() => [zoom(), state.pass, state.find], showLegend],
  [() => view.index, redrawChart],
  [() => state, showFrameFacts],
  [() => [view.index, state.pass, state.find, state.fold], showTimeline],
  [() => [zoom(), state.pass, state.find, state.fold, state.sort, state.flat], showTable],
  [() => state.pass, showBase],
  [() => state.pass, showApart],
  [() => state.flame, showFlame],
  [() => state.box, searchFlame],
  [() => state.pass, updateFlame],
  [() => state.pass, () => reveal("timeline", ".picked")],
  [() => view.index, () => reveal("timeline", ".cause", ".picked")],
  [() => [zoom(), state.pass], () => reveal("table", ".picked")],
];

/** @type {string[]} The inputs with which each part was last drawn. */
const drawnWith = [];

function render() {
  const focused = document.activeElement?.getAttribute("data-key");
  updateView();
  for (const [i, [inputs, draw]] of PARTS.entries()) {
    const current = JSON.stringify(inputs());
    if (current !== drawnWith[i]) draw();
    drawnWith[i] = current;
  }
  showControls();
  const again = focused && document.querySelector(`[data-key="${CSS.escape(focused)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

startTheme(() => {
  redrawChart();
  redrawMemory();
  updateFlame();
});

document.title = `${run.file}: GPU passes`;
byId("title").textContent = run.file;
byId("device").textContent = run.description;
byId("notes").append(...run.notes.map(note => element("li", {}, note)));

listenToControls();
startNavigation(render);
showFindings();
showRenderThread();
showMemory();
// uPlot draws in a microtask, so this runs once the page is complete. The benchmark reads the time.
queueMicrotask(() => {
  root.dataset.drawnMs = performance.now().toFixed(0);
});
