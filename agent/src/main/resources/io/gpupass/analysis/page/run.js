// The run's description as PageJson writes it. The frames are in frames.js.

import { byId } from "#page/dom.js";

/**
 * @typedef {object} Part All parts with one name in an entry's passes.
 * @property {string} label
 * @property {number} totalMs
 * @property {number} passes
 */

/**
 * @typedef {object} Entry All passes with one name. A zoom into a long run has no percentiles.
 * @property {string} label
 * @property {string} kind
 * @property {string} callSite
 * @property {number} totalMs
 * @property {number} exclusiveMs
 * @property {number} passes
 * @property {number} workgroups
 * @property {number} draws
 * @property {number} dispatches
 * @property {number} width The size of its target, or 0.
 * @property {number} height
 * @property {number} [p50Ms]
 * @property {number} [p95Ms]
 * @property {number} [p99Ms]
 * @property {number} maxMs
 * @property {Record<string, number>} statistics
 * @property {Part[]} parts
 */

/**
 * @typedef {Record<"draws" | "dispatches" | "pipelines" | "textures" | "uploads" | "uploadedBytes" | "readbacks", number>}
 * Calls The totals of Calls.java.
 */

/**
 * @typedef {object} Report Totals over the whole run or over a zoom, named as in `summary --format json`.
 * @property {number} frames
 * @property {number} frameMs
 * @property {number} busyMs
 * @property {number} blockedMs
 * @property {number} droppedPasses
 * @property {string} bound
 * @property {number} hitches
 * @property {number} fps
 * @property {number} low1PercentFps
 * @property {number} low01PercentFps
 * @property {Entry[]} entries
 * @property {Calls & {frames: number}} calls With the number of frames in which they were counted.
 */

/** @typedef {Part & {kind: string}} Total A pass that is listed apart from the ranking. */

/**
 * @typedef {object} Hitch
 * @property {number} frame
 * @property {number} frameMs
 * @property {number} usualMs
 * @property {string} cause
 * @property {string} label The pass that caused it, or an empty text.
 * @property {number} causeMs
 * @property {{frame: number, blockedMs: number}} [wait] The later frame in which the host waited for it.
 * @property {number} stack An index into the run's stacks.
 */

/**
 * @typedef {object} Change What `compare` says of one pass.
 * @property {string} label
 * @property {string} verdict
 * @property {number} [baseMs]
 * @property {number} [newMs]
 * @property {number} [fraction]
 * @property {number} [noise]
 */

/** @typedef {{file: string, rows: Change[], busyRows: Change[], conclusions: string[], warnings: string[]}} Base */

/**
 * @typedef {object} Finding
 * @property {string} text
 * @property {string[]} stack
 * @property {{pass: string, frame: number, flame?: string, box: string}} evidence Finding.java describes it.
 */

/**
 * @typedef {Record<"frames" | "frameMs" | "javaMs" | "driverMs" | "waitingMs" | "samples", number> &
 * {entries: {label: string, part: string, totalMs: number, stack: string[]}[]}} Cpu The totals of CpuReport.java.
 */

/**
 * @typedef {object} Memory PageMemory.java describes it.
 * @property {Record<"frame" | "liveBytes" | "hostBytes" | "peakBytes" | "liveObjects", number>[]} series
 * @property {number} budgetBytes
 * @property {number} usedBytes
 * @property {{stack: string[], kind: string, name: string, bytes: number, objects: number, growing: boolean,
 * bytesPerFrame: number}[]} sites
 * @property {number} moreSites
 */

/** @typedef {{bound: string, conditions: {weights: Record<string, number>, positive: boolean}[]}} BoundCase */

/**
 * @typedef {object} Run
 * @property {string} file
 * @property {string} description
 * @property {number} stride The most frames that one row of frames.js covers.
 * @property {string[]} notes
 * @property {string[]} names The names of passes and parts, which the frames refer to by index.
 * @property {string[]} counters The names of the pipeline statistics, in the order in which the frames hold them.
 * @property {Record<string, string>} shortNames
 * @property {string[][]} paths Each pass's name, cut after every beginning that it shares with another.
 * @property {string[]} terms The names of the totals that the bound's cases weigh, in the order in which frames hold them.
 * @property {Record<"low1PercentFps" | "low01PercentFps", number>} lows Each covers the slowest one in this many frames.
 * @property {BoundCase[]} boundCases The rule of BoundRule.java, for this run's API.
 * @property {Hitch[]} hitches
 * @property {string[][]} stacks
 * @property {Report & {oneOffs: Total[], setAside: Total[], setAsideUntimed: number}} report
 * @property {Base} [base]
 * @property {{found: Finding[], notes: string[]}} findings
 * @property {Cpu} cpu
 * @property {Memory} memory
 * @property {{kind: string, html: string, note: string}[]} flames Each is a page of its own, or a note that says why not.
 */

/** @type {Run} */
export const run = JSON.parse(byId("run").textContent);
