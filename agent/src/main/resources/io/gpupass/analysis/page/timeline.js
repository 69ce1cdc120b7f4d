// One frame's passes on a timeline: for each queue the tree of names in GPU order, with parts under their pass.

/** @import { Pass } from "#page/frames.js" */
/** @import { Line } from "#page/tree.js" */
import { byId, element } from "#page/dom.js";
import { ms } from "#page/format.js";
import { passesOf, rows } from "#page/frames.js";
import { hitchAt } from "#page/hitches.js";
import { getOrCreate, required, sum } from "#page/lists.js";
import { go } from "#page/navigate.js";
import { isOpen, isPicked, partCell, treeCell, unfold } from "#page/outline.js";
import { nodeOf, top } from "#page/tree.js";
import { view } from "#page/view.js";

/** @typedef {Map<string, {passes: Pass[], parts: Map<string, Pass[]>}>} Queue The passes of one queue, by name. */

/** @param {Pass[]} passes */
function byQueue(passes) {
  /** @type {Map<number, Queue>} */
  const queues = new Map();
  let named;
  for (const pass of passes) {
    if (pass.part === undefined) {
      const queue = getOrCreate(queues, pass.queue, () => new Map());
      named = getOrCreate(queue, pass.label, () => ({ passes: [], parts: new Map() }));
      named.passes.push(pass);
    } else if (named) {
      getOrCreate(named.parts, pass.part, () => []).push(pass);
    }
  }
  return queues;
}

/** @type {(pass: Pass, colour: string, lengthMs: number) => HTMLElement} */
const slice = (pass, colour, lengthMs) => {
  const node = element("div", {
    className: "slice",
    title: `${pass.part ?? pass.label}: ${ms(pass.totalMs)} ms, from ${ms(pass.startMs)} ms`,
  });
  node.style.left = `${(100 * pass.startMs) / lengthMs}%`;
  node.style.width = `${(100 * pass.totalMs) / lengthMs}%`;
  node.style.background = colour;
  if (pass.part === undefined) node.onclick = () => go({ pass: pass.label });
  return node;
};

/** @type {(className: string, name: HTMLElement, passes: Pass[], slices: HTMLElement[]) => HTMLElement} */
const row = (className, name, passes, slices) => {
  const track = element("div", { className: "track" });
  for (const one of slices) track.append(one);
  return element(
    "div",
    { className: `row ${className}` },
    name,
    track,
    element("span", {}, `${ms(sum(passes, pass => pass.totalMs))} ms`),
  );
};

/**
 * @param {number} number
 * @param {Queue} queue
 * @param {number} lengthMs
 */
function rowsOfQueue(number, queue, lengthMs) {
  const cause = hitchAt(rows[view.index].number)?.label ?? "";
  /** @param {Line} line */
  const passesIn = line =>
    line.labels.flatMap(label => required(queue, label).passes).sort((a, b) => a.startMs - b.startMs);
  const lines = unfold(top, label => queue.has(label) && (view.found.has(label) || label === cause), {
    keyOf: line => passesIn(line)[0].startMs,
    compare: (a, b) => a - b,
  });
  return lines.flatMap(line => {
    const { node, labels } = line;
    const open = isOpen(node);
    const passes = passesIn(line);
    const marks = [
      node.entry ? "pass" : "group",
      isPicked(line) ? "picked" : "",
      !open && labels.includes(cause) ? "cause" : "",
    ];
    const slices = open ? [] : passes.map(pass => slice(pass, nodeOf(pass.label).colour, lengthMs));
    const partRows = [...(queue.get(node.id)?.parts ?? [])].map(([label, parts]) =>
      row(
        "part",
        partCell(label, line),
        parts,
        parts.map(part => slice(part, node.colour, lengthMs)),
      ),
    );
    return [row(marks.join(" "), treeCell(line, `queue ${number}`), passes, slices), ...partRows];
  });
}

export function showTimeline() {
  const passes = passesOf(rows[view.index]);
  const lengthMs = passes.reduce((end, pass) => Math.max(end, pass.startMs + pass.totalMs), 0) || 1;
  const queues = byQueue(passes);
  const timeline = byId("timeline");
  const ticks = [0, 1, 2, 3].map(i => element("span", {}, `${ms((lengthMs * i) / 4)} ms`));
  timeline.replaceChildren(
    element(
      "div",
      { className: "row axis" },
      element("span"),
      element("div", { className: "ticks" }, ...ticks),
      element("span"),
    ),
  );
  for (const [number, queue] of [...queues].sort((a, b) => a[0] - b[0])) {
    const queueRows = rowsOfQueue(number, queue, lengthMs);
    if (queues.size > 1 && queueRows.length > 0) timeline.append(element("h3", {}, `Queue ${number}`));
    for (const one of queueRows) timeline.append(one);
  }
}
