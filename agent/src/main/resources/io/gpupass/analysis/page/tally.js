// Adds up some frames into the same items as the whole run's report. The reader chooses the frames after Java has
// ended, so the sums are made here. EnginePageIT checks that they agree with Java's.

/** @import { Pass, Row, Times } from "#page/frames.js" */
/** @import { Entry, Part, Report } from "#page/run.js" */
import { sumsOf, wallTimesOf } from "#page/frames.js";
import { hitchAt } from "#page/hitches.js";
import { getOrCreate, percentile, sum } from "#page/lists.js";
import { run } from "#page/run.js";

/**
 * Returns the verdict of the first of Java's cases whose conditions all hold.
 * @param {(key: keyof Times) => number} total
 */
function boundOf(total) {
  // Whole nanoseconds keep a total that lies exactly on a limit on the same side of it as in Java.
  const ns = (/** @type {keyof Times} */ key) => Math.round(1e6 * total(key));
  /** @type {Record<string, number>} */
  const totals = {
    WALL: ns("frameMs"),
    ACTIVE: ns("activeMs"),
    BLOCKED: ns("blockedMs"),
    PRESENT: ns("presentMs"),
    OTHER_BLOCKED: ns("otherBlockedMs"),
    DROPPED_PASSES: total("droppedPasses"),
  };
  const [first] = run.boundCases.filter(({ conditions }) =>
    conditions.every(
      ({ weights, positive }) =>
        sum(Object.entries(weights), ([name, weight]) => weight * totals[name]) > 0 === positive,
    ),
  );
  return first.bound;
}

/**
 * Returns the frames' wall times in ascending order, or none if the run is too long for the page to hold them all.
 * @param {Row[]} rows
 */
export function wallTimes(rows) {
  const times = new Float64Array(sum(rows, row => row.covered));
  let filled = 0;
  for (const row of rows) for (const time of wallTimesOf(row)) times[filled++] = time;
  return filled === times.length ? times.sort() : new Float64Array();
}

/** The running totals of the passes with one name. */
class PassTotals {
  totalMs = 0;
  exclusiveMs = 0;
  passes = 0;
  workgroups = 0;
  draws = 0;
  dispatches = 0;
  /** @type {number[]} */
  counters = [];
  /** @type {Map<string, Part>} */
  parts = new Map();
  /** @type {number[]} The longest time in a frame, for each row in which the pass ran. */
  perRowMs = [];
  /** @type {Row | null} */
  lastRow = null;

  /**
   * @param {Pass} pass
   * @param {Row} row
   */
  add(pass, row) {
    this.totalMs += pass.ms;
    this.exclusiveMs += pass.exclusiveMs;
    this.passes += pass.passes;
    this.workgroups += pass.workgroups;
    this.draws += pass.draws;
    this.dispatches += pass.dispatches;
    if (pass.counters) this.counters = pass.counters.map((value, i) => value + (this.counters[i] ?? 0));
    if (this.lastRow !== row) this.perRowMs.push(0);
    this.lastRow = row;
    this.perRowMs[this.perRowMs.length - 1] += row.covered === 1 ? pass.ms : pass.maxMs;
  }

  /** @param {Pass} pass */
  addPart({ label, ms, passes }) {
    const part = getOrCreate(this.parts, label, () => ({ label, totalMs: 0, passes: 0 }));
    part.totalMs += ms;
    part.passes += passes;
  }
}

/**
 * @param {Row[]} rows
 * @returns {Entry[]}
 */
function tallyPasses(rows) {
  /** @type {Map<string, PassTotals>} */
  const byLabel = new Map();
  const create = () => new PassTotals();
  for (const row of rows) {
    let totals;
    for (const pass of sumsOf(row)) {
      if (pass.part) {
        totals?.addPart(pass);
      } else {
        totals = getOrCreate(byLabel, pass.label, create);
        totals.add(pass, row);
      }
    }
  }
  // A row of several frames holds only each pass's sum and maximum, so it gives no percentiles.
  const exact = rows.every(row => row.covered === 1);
  return run.report.entries.flatMap(({ label, kind, callSite, width, height }) => {
    const totals = byLabel.get(label);
    if (!totals) return [];
    const { totalMs, exclusiveMs, passes, workgroups, draws, dispatches } = totals;
    const sorted = Float64Array.from(totals.perRowMs).sort();
    return {
      label,
      kind,
      callSite,
      totalMs,
      exclusiveMs,
      passes,
      workgroups,
      draws,
      dispatches,
      width,
      height,
      maxMs: percentile(sorted, 100),
      ...(exact && { p50Ms: percentile(sorted, 50), p95Ms: percentile(sorted, 95), p99Ms: percentile(sorted, 99) }),
      statistics: Object.fromEntries(totals.counters.map((value, i) => [run.counters[i], value])),
      parts: [...totals.parts.values()].sort((a, b) => b.totalMs - a.totalMs),
    };
  });
}

/** @type {(frames: number, totalMs: number) => number} */
const perSecond = (frames, totalMs) => (totalMs > 0 ? (1000 * frames) / totalMs : 0);

/**
 * @param {Row[]} rows
 * @param {Float64Array} walls The result of `wallTimes` for these rows.
 * @returns {Report}
 */
export function tally(rows, walls) {
  /** @param {keyof Times} key */
  const total = key => sum(rows, row => row.totals[key]);
  /** @param {number} oneIn */
  const low = oneIn => {
    const slowest = walls.subarray(walls.length - Math.ceil(walls.length / oneIn));
    return perSecond(
      slowest.length,
      sum(slowest, time => time),
    );
  };
  const frames = sum(rows, row => row.covered);
  return {
    frames,
    frameMs: total("frameMs"),
    busyMs: total("busyMs"),
    blockedMs: total("blockedMs"),
    droppedPasses: total("droppedPasses"),
    bound: boundOf(total),
    hitches: rows.filter(row => hitchAt(row.number)).length,
    fps: perSecond(frames, total("frameMs")),
    low1PercentFps: low(100),
    low01PercentFps: low(1000),
    entries: tallyPasses(rows),
    calls: {
      frames: total("countedFrames"),
      draws: total("draws"),
      dispatches: total("dispatches"),
      pipelines: total("pipelines"),
      textures: total("textures"),
      uploads: total("uploads"),
      uploadedBytes: total("uploadedBytes"),
      readbacks: total("readbacks"),
    },
  };
}
