// Adds up the zoomed frames into the same items as the whole run's report. PageIT checks that the two agree.

/** Returns the least value that this percentage of the sorted values does not exceed. */
const percentile = (sorted, share) => sorted[Math.max(1, Math.ceil((sorted.length * share) / 100)) - 1];

/** This is the rule of Bound.java. */
function boundOf({ frameMs, activeMs, blockedMs, presentMs, otherBlockedMs, droppedPasses }) {
  if (frameMs <= 0) return "unknown";
  const gpu = activeMs / frameMs, blocked = blockedMs / frameMs, work = 1 - blocked, spare = blocked - gpu;
  if (gpu >= 0.95 || (gpu >= 0.75 && gpu > work)) return "gpu";
  const mayBeHeld = (otherBlockedMs > 0 || run.report.api !== "vulkan") && (gpu >= 0.5 || droppedPasses > 0);
  if (work - otherBlockedMs / frameMs >= 0.75 && !mayBeHeld) return "cpu";
  const heldByDisplay = presentMs >= 0.25 * frameMs ? spare >= 0.25 : presentMs > 0 && spare >= 0.5;
  return droppedPasses === 0 && gpu < 0.5 && heldByDisplay ? "present" : "unknown";
}

/** Returns the frames' wall times in ascending order, or none if the run is too long for the page to hold them all. */
function wallTimes(rows) {
  const times = new Float64Array(sum(rows, row => row.covered));
  let filled = 0;
  for (const row of rows) for (const time of frames.wallTimesOf(row)) times[filled++] = time;
  return filled === times.length ? times.sort() : new Float64Array();
}

function tallyPasses(rows) {
  const entries = new Map();
  for (const row of rows) {
    let entry;
    for (const pass of frames.sumsOf(row)) {
      if (pass.part) {
        const part = entry.parts.get(pass.label) ?? { label: pass.label, totalMs: 0, passes: 0 };
        part.totalMs += pass.ms;
        part.passes += pass.passes;
        entry.parts.set(pass.label, part);
        continue;
      }
      entry = entries.get(pass.label);
      if (!entry) {
        entry = { totalMs: 0, exclusiveMs: 0, passes: 0, workgroups: 0, maxMs: 0, counters: null, parts: new Map(), row: null, perFrame: [] };
        entries.set(pass.label, entry);
      }
      entry.totalMs += pass.ms;
      entry.exclusiveMs += pass.exclusiveMs;
      entry.passes += pass.passes;
      entry.workgroups += pass.workgroups;
      if (pass.counters) entry.counters = pass.counters.map((value, i) => value + (entry.counters?.[i] ?? 0));
      if (entry.row !== row) entry.perFrame.push(0);
      entry.row = row;
      entry.perFrame[entry.perFrame.length - 1] += row.covered === 1 ? pass.ms : pass.maxMs;
    }
  }
  // A row of several frames has each pass's sum and its maximum, from which no percentile follows.
  const exact = rows.every(row => row.covered === 1);
  return [...entries].map(([label, { totalMs, exclusiveMs, passes, workgroups, counters, parts, perFrame }]) => {
    const sorted = Float64Array.from(perFrame).sort(), { kind, callSite } = tree.nodes.get(label).entry;
    return {
      label, kind, callSite, totalMs, exclusiveMs, passes, workgroups, maxMs: sorted.at(-1),
      ...(exact && { p50Ms: percentile(sorted, 50), p95Ms: percentile(sorted, 95), p99Ms: percentile(sorted, 99) }),
      statistics: Object.fromEntries((counters ?? []).map((value, i) => [COUNTERS[i], value])),
      parts: [...parts.values()].sort((a, b) => b.totalMs - a.totalMs),
    };
  });
}

function tally(rows, walls) {
  const totals = Object.fromEntries(Object.keys(rows[0].totals).map(key => [key, sum(rows, row => row.totals[key])]));
  const rate = (frameCount, totalMs) => (totalMs > 0 ? (1000 * frameCount) / totalMs : 0);
  const low = every => {
    const slowest = walls.subarray(walls.length - Math.ceil(walls.length / every));
    return rate(slowest.length, sum(slowest, time => time));
  };
  const frameCount = sum(rows, row => row.covered);
  return {
    ...totals, frames: frameCount, bound: boundOf(totals), hitches: hitches.inView().length,
    fps: rate(frameCount, totals.frameMs), low1PercentFps: low(100), low01PercentFps: low(1000), entries: tallyPasses(rows),
  };
}

/** The table and the legend list the ranked passes, or whatever a search finds. */
const isListed = label => (state.find ? view.found.has(label) && view.entries.has(label) : view.ranked.has(label));

function updateTotals() {
  const rows = frames.rows.slice(view.first, view.end);
  view.walls = wallTimes(rows);
  view.report = view.whole ? run.report : tally(rows, view.walls);
  view.entries = new Map(view.report.entries.map(entry => [entry.label, entry]));
  // A zoom may be about the very frames in which a one-off pass ran, so only the whole run leaves those out.
  view.ranked = new Set([...view.entries.keys()].filter(label => !(view.whole && tree.oneOffs.has(label))));
  view.scope = view.whole ? "the whole recording" : `frames ${count(rows[0].first)} to ${count(rows.at(-1).last)}`;
}
