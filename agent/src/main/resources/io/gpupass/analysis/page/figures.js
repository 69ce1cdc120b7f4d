// The headline figures and the histogram of frame times, both of the zoomed frames.

function showFigures() {
  const { report } = view, costliest = most(report.entries.filter(entry => view.ranked.has(entry.label)), entry => entry.exclusiveMs);
  const mean = totalMs => `${ms(totalMs / report.frames)} ms`;
  const rate = fps => (fps > 0 ? fps.toFixed(fps < 1 ? 2 : 1) : "\u2013");
  byId("figures").replaceChildren(...facts([
    [view.whole ? "Frames" : "Frames in zoom", count(report.frames)],
    ["Frames a second", rate(report.fps)],
    ["1% low", rate(report.low1PercentFps)],
    ["0.1% low", rate(report.low01PercentFps)],
    ["Frame time", mean(report.frameMs)],
    ["GPU busy", mean(report.busyMs)],
    ["Host blocked", mean(report.blockedMs)],
    ["Bound by", report.bound],
    ["Hitches", count(report.hitches)],
    ...(report.droppedPasses > 0 && !view.whole ? [["Dropped passes", count(report.droppedPasses)]] : []),
    ...(costliest ? [[`Costliest pass, ${percent(costliest.exclusiveMs / (report.busyMs || 1))} of busy`,
      passButton(tree.nodes.get(costliest.label), "figures")]] : []),
  ]));
}

/** The bins cover the usual frames, so that their spread shows. Frames far beyond those share one last bin. */
function showHistogram() {
  const BINS = 30;
  const { walls } = view;
  byId("spread").hidden = walls.length === 0;
  if (walls.length === 0) return;
  const reach = Math.max(3 * (percentile(walls, 90) - percentile(walls, 10)), 0.05 * percentile(walls, 50));
  const limit = percentile(walls, 50) + reach;
  const low = walls[0], high = walls.findLast(time => time <= limit), width = (high - low) / BINS || 1;
  const counts = Array(BINS + (high < walls.at(-1) ? 1 : 0)).fill(0);
  for (const time of walls) counts[time > high ? BINS : Math.min(BINS - 1, Math.floor((time - low) / width))]++;
  const tallest = Math.max(...counts);
  byId("histogram").replaceChildren(...counts.map((inBin, bin) => {
    const bar = element("div", { className: inBin === 0 ? "" : bin === BINS ? "filled beyond" : "filled" });
    bar.style.height = `${(100 * inBin) / tallest}%`;
    const to = bin === BINS ? walls.at(-1) : Math.min(high, low + (bin + 1) * width);
    return element("div", { title: `${count(inBin)} from ${ms(Math.min(high, low + bin * width))} to ${ms(to)} ms` }, bar);
  }));
  byId("histogram-axis").replaceChildren(element("span", {}, `${ms(low)} ms`),
    element("span", {}, `${ms(high)} ms${counts[BINS] ? `, and ${count(counts[BINS])} longer` : ""}`));
  byId("percentiles").replaceChildren(...facts([["p50", 50], ["p95", 95], ["p99", 99], ["Max", 100]]
    .map(([term, share]) => [term, ms(percentile(walls, share))])));
}
