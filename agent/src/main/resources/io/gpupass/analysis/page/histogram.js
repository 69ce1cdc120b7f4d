// The histogram of the zoomed frames' wall times.

import { byId, element, showFacts } from "#page/dom.js";
import { count, ms } from "#page/format.js";
import { percentile } from "#page/lists.js";
import { totals } from "#page/totals.js";

const BINS = 30;

/** The bins cover the usual frames, so that their spread shows. Frames far beyond those share one last bin. */
export function showHistogram() {
  const { walls } = totals;
  byId("spread").hidden = walls.length === 0;
  if (walls.length === 0) return;
  const [low, p10, median, p90, max] = [0, 10, 50, 90, 100].map(percentage => percentile(walls, percentage));
  const limit = median + Math.max(3 * (p90 - p10), 0.05 * median);
  const high = walls.findLast(time => time <= limit) ?? median;
  const width = (high - low) / BINS || 1;
  /** @type {number[]} */
  const counts = Array(BINS + (high < max ? 1 : 0)).fill(0);
  for (const time of walls) counts[time > high ? BINS : Math.min(BINS - 1, Math.floor((time - low) / width))]++;
  const tallest = Math.max(...counts);
  byId("histogram").replaceChildren(
    ...counts.map((inBin, bin) => {
      const bar = element("div", { className: inBin === 0 ? "" : bin === BINS ? "filled beyond" : "filled" });
      bar.style.height = `${(100 * inBin) / tallest}%`;
      const to = bin === BINS ? max : Math.min(high, low + (bin + 1) * width);
      return element(
        "div",
        { title: `${count(inBin)} from ${ms(Math.min(high, low + bin * width))} to ${ms(to)} ms` },
        bar,
      );
    }),
  );
  byId("histogram-axis").replaceChildren(
    element("span", {}, `${ms(low)} ms`),
    element("span", {}, `${ms(high)} ms${counts[BINS] ? `, and ${count(counts[BINS])} longer` : ""}`),
  );
  showFacts("percentiles", [
    ["p50", ms(median)],
    ["p95", ms(percentile(walls, 95))],
    ["p99", ms(percentile(walls, 99))],
    ["Max", ms(max)],
  ]);
}
