// The findings at the head of the page, each with links to its evidence. They cover the whole recording.

/** @import { Finding } from "#page/run.js" */
import { byId, element, stackDetails } from "#page/dom.js";
import { count, shortOf } from "#page/format.js";
import { link } from "#page/navigate.js";
import { run } from "#page/run.js";
import { nodes } from "#page/tree.js";

/** A zoom or a search could hide the evidence, so a link ends them. */
const WHOLE_RUN = { from: null, to: null, find: "" };

/** @param {Finding} finding */
function evidenceOf({ evidence: { pass, frame, flame, box }, stack }) {
  const picked = { ...WHOLE_RUN, pass: nodes.has(pass) ? pass : "" };
  const parts = [];
  if (frame) parts.push(link(`Frame ${count(frame)}`, () => ({ ...picked, frame }), "frame-panel"));
  if (picked.pass) parts.push(link(`Pass ${shortOf(pass)}`, () => picked, "pass-table"));
  if (flame === "memory") parts.push(link("Memory over time", () => ({}), "memory-panel"));
  if (flame) parts.push(link(`Flame graph of ${flame}`, () => ({ flame, box, pass: picked.pass }), "flame-panel"));
  if (stack.length > 1) parts.push(stackDetails("Stack", stack));
  return element("div", { className: "evidence" }, ...parts);
}

export function showFindings() {
  const { found, notes } = run.findings;
  byId("found-list").append(...found.map(one => element("li", {}, element("p", {}, one.text), evidenceOf(one))));
  byId("findings-notes").append(...notes.map(note => element("p", {}, note)));
}
