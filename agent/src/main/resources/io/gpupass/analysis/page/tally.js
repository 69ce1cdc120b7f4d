// Gives some rows the same items as the whole run's report, because the reader chooses them after Java has ended. It
// only adds, sorts and compares. Java has decided what each number of a row holds, and gives each rule's limits as data.

/** @import { Pass, Row } from "#page/frames.js" */
/** @import { Entry, Report } from "#page/run.js" */
import { feltTimesOf, sumsOf } from "#page/frames.js";
import { addUp, getOrCreate, meanOfGreatest, percentile, sum } from "#page/lists.js";
import { run } from "#page/run.js";

/**
 * Returns the verdict of the first of Java's cases in which each weighted sum has the sign that it asks for.
 * @param {number[]} terms
 */
const verdictOf = terms =>
  run.boundCases.filter(({ conditions }) =>
    conditions.every(
      ({ weights, positive }) =>
        sum(run.terms.entries(), ([i, name]) => (weights[name] ?? 0) * terms[i]) > 0 === positive,
    ),
  )[0].bound;

/**
 * Returns the times by which these frames are ranked, in ascending order.
 * @param {Row[]} rows
 */
export const feltTimes = rows => Float64Array.from(rows.flatMap(feltTimesOf)).sort();

/**
 * A zoom may have a million passes, for which `addUp` would be several times slower.
 * @type {(total: Pass, more: Pass) => void}
 */
const addPass = (total, more) => {
  total.passes += more.passes;
  total.totalMs += more.totalMs;
  total.exclusiveMs += more.exclusiveMs;
  total.workgroups += more.workgroups;
  total.draws += more.draws;
  total.dispatches += more.dispatches;
  if (more.counters.length > 0) total.counters = more.counters.map((value, i) => value + (total.counters[i] ?? 0));
};

/**
 * @param {Row[]} rows
 * @returns {Entry[]}
 */
function tallyPasses(rows) {
  /** @typedef {{byPart: Map<string | undefined, Pass>, inFrameMs: number[]}} Named The pass itself has no part. */
  /** @type {Map<string, Named>} */
  const byLabel = new Map();
  /** @returns {Named} */
  const create = () => ({ byPart: new Map(), inFrameMs: [] });
  for (const row of rows) {
    for (const pass of sumsOf(row)) {
      const { byPart, inFrameMs } = getOrCreate(byLabel, pass.label, create);
      if (pass.part === undefined && pass.passes > 0) inFrameMs.push(pass.inFrameMs);
      const total = byPart.get(pass.part);
      if (total) addPass(total, pass);
      else byPart.set(pass.part, pass);
    }
  }
  // A row of several frames holds only each pass's sum and maximum, so it gives no percentiles.
  const exact = rows.every(row => row.totals.frames === 1);
  return run.report.entries.flatMap(({ label, kind, callSite, width, height }) => {
    const { byPart, inFrameMs } = byLabel.get(label) ?? create();
    const [total, ...parts] = byPart.values();
    if (!total) return [];
    const { part: _, counters, ...sums } = total;
    const sorted = Float64Array.from(inFrameMs).sort();
    return {
      ...sums,
      kind,
      callSite,
      width,
      height,
      maxMs: percentile(sorted, 100),
      ...(exact && { p50Ms: percentile(sorted, 50), p95Ms: percentile(sorted, 95), p99Ms: percentile(sorted, 99) }),
      statistics: Object.fromEntries(counters.map((value, i) => [run.counters[i], value])),
      parts: parts
        .map(({ part = "", totalMs, passes }) => ({ label: part, totalMs, passes }))
        .sort((a, b) => b.totalMs - a.totalMs),
    };
  });
}

/** @param {number} meanMs */
const perSecond = meanMs => (meanMs > 0 ? 1000 / meanMs : 0);

/**
 * @param {Row[]} rows
 * @param {Float64Array} felt The result of `feltTimes` for these rows.
 * @returns {Report}
 */
export function tally(rows, felt) {
  const totals = structuredClone(rows[0].totals);
  for (const row of rows.slice(1)) addUp(totals, row.totals);
  return {
    ...totals,
    bound: verdictOf(totals.terms),
    fps: perSecond(totals.frameMs / totals.frames),
    low1PercentFps: perSecond(meanOfGreatest(felt, run.lows.low1PercentFps)),
    low01PercentFps: perSecond(meanOfGreatest(felt, run.lows.low01PercentFps)),
    entries: tallyPasses(rows),
  };
}
