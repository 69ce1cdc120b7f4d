// GPU memory over the whole recording, and the sites that hold it at the end.

import uPlot from "uplot";
import { axis, line } from "#page/chart.js";
import { byId, element, showFacts, stackDetails } from "#page/dom.js";
import { count, size } from "#page/format.js";
import { run } from "#page/run.js";
import { fillPlainTable } from "#page/small-table.js";

const HEIGHT = 150;
const { series, budgetBytes, usedBytes, sites, moreSites } = run.memory;

/** @type {uPlot | undefined} */
let plot;

function createPlot() {
  const box = byId("memory-chart");
  /** @type {uPlot.Options} */
  const options = {
    width: box.clientWidth,
    height: HEIGHT,
    padding: [12, 16, 0, 0],
    cursor: { y: false, drag: { x: false } },
    scales: { x: { time: false }, y: { range: (_, _low, high) => [0, 1.1 * high || 1] } },
    axes: [
      {
        ...axis,
        size: 28,
        space: 90,
        grid: { show: false },
        values: (_, ticks) => ticks.map(t => (t % 1 ? "" : count(t))),
      },
      { ...axis, size: 80, values: (_, ticks) => ticks.map(size) },
    ],
    series: [
      { label: "Frame" },
      // A sample holds until the next.
      {
        ...line("--link", 2),
        label: "Live",
        fill: "#5b93f033",
        paths: uPlot.paths.stepped?.({ align: 1 }),
        value: (_, bytes) => (bytes === null ? "--" : size(bytes)),
      },
    ],
  };
  const u = new uPlot(options, [series.map(one => one.frame), series.map(one => one.liveBytes)], box);
  addEventListener("resize", () => u.setSize({ width: box.clientWidth, height: HEIGHT }));
  return u;
}

export function showMemory() {
  const last = series.at(-1);
  byId("memory").hidden = !last;
  byId("memory-note").textContent = last
    ? `Of all devices. The sites are as frame ${count(last.frame)} left them: those that grow, and then the largest.`
    : "It was not tracked. Record with memory=on.";
  if (!last) return;
  if (moreSites > 0) byId("memory-note").append(` The flame graph also has the other ${count(moreSites)}.`);
  /** @type {[string, string][]} */
  const facts = [
    ["Live at the end", size(last.liveBytes)],
    ["Peak", size(last.peakBytes)],
    ["Objects", count(last.liveObjects)],
  ];
  if (last.hostBytes > 0) facts.push(["In host memory", size(last.hostBytes)]);
  if (budgetBytes > 0) facts.push(["Driver's highest use", size(usedBytes)], ["Driver's budget", size(budgetBytes)]);
  showFacts("memory-facts", facts);
  fillPlainTable(
    "memory-sites",
    ["Site", "Live", "Objects", "Kind", "Growth"],
    sites.map(({ stack, name, bytes, objects, kind, growing, bytesPerFrame }) => [
      stackDetails(name ? `${stack[0]}: ${name}` : stack[0], stack),
      size(bytes),
      count(objects),
      kind,
      growing
        ? element("span", { className: "slower" }, bytesPerFrame ? `+${size(bytesPerFrame)} a frame` : "growing")
        : "",
    ]),
  );
  plot = createPlot();
}

export const redrawMemory = () => plot?.redraw(false, true);
