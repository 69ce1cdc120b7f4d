// The counts of the host's calls in the zoomed frames.

/** @import { Calls } from "#page/run.js" */
import { byId, showFacts } from "#page/dom.js";
import { meanCount, size } from "#page/format.js";
import { totals } from "#page/totals.js";

/** @type {(calls: Calls, frames: number) => [string, string][]} */
export const callFacts = (calls, frames) => [
  ["Draws", meanCount(calls.draws / frames)],
  ["Dispatches", meanCount(calls.dispatches / frames)],
  ["Pipeline binds", meanCount(calls.pipelines / frames)],
  ["Texture binds", meanCount(calls.textures / frames)],
  ["Uploads", meanCount(calls.uploads / frames)],
  ["Uploaded", size(calls.uploadedBytes / frames)],
  ["Read-backs", meanCount(calls.readbacks / frames)],
];

export function showCalls() {
  const { calls } = totals.report;
  showFacts("calls", calls.frames > 0 ? callFacts(calls, calls.frames) : []);
  byId("calls-note").textContent =
    calls.frames > 0 ? `Per frame, over ${totals.scope}.` : "They were not counted. Record with cpu=on.";
}
