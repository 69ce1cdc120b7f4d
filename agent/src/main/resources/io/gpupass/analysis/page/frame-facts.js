// What is said of the chosen frame above its timeline: its times, and its part in a hitch.

import { callFacts } from "#page/calls.js";
import { byId, element, showFacts } from "#page/dom.js";
import { count, ms } from "#page/format.js";
import { rows } from "#page/frames.js";
import { causeOf, hitchAt, hitchByWaitingFrame } from "#page/hitches.js";
import { frameAt, link } from "#page/navigate.js";
import { run } from "#page/run.js";
import { state } from "#page/state.js";
import { isInZoom, view } from "#page/view.js";

/** @param {number} number */
const linkToFrame = number => link(`frame ${count(number)}`, () => frameAt(number), "frame-panel");

/** @param {number} number */
function explainHitch(number) {
  const hitch = hitchAt(number);
  const wait = hitch?.wait;
  const awaited = hitchByWaitingFrame.get(number);
  const words = [];
  if (hitch) {
    words.push(
      `Hitch: ${causeOf(hitch)} ${ms(hitch.causeMs)} ms. `,
      `The frame took ${ms(hitch.frameMs)} ms, and a usual one ${ms(hitch.usualMs)} ms. `,
    );
  }
  if (wait)
    words.push(
      "The wall clock shows it in ",
      linkToFrame(wait.frame),
      `, where the host was blocked for ${ms(wait.blockedMs)} ms.`,
    );
  if (awaited)
    words.push(
      "The host waited here for the hitch of ",
      linkToFrame(awaited.frame),
      `: ${causeOf(awaited)} ${ms(awaited.causeMs)} ms.`,
    );
  byId("frame-hitch").replaceChildren(...words);
  byId("stack").replaceChildren(...(hitch ? run.stacks[hitch.stack] : []).map(call => element("li", {}, call)));
}

export function showFrameFacts() {
  const { number, times, first, last } = rows[view.index];
  /** @type {[string, string][]} */
  const facts = [
    ["Wall clock", `${ms(times.frameMs)} ms`],
    ["Host blocked", `${ms(times.blockedMs)} ms`],
    ["GPU busy", `${ms(times.busyMs)} ms`],
    ["GPU span", `${ms(times.spanMs)} ms`],
  ];
  if (times.droppedPasses > 0) facts.push(["Dropped passes", count(times.droppedPasses)]);
  showFacts("frame-facts", facts);
  showFacts("frame-calls", times.calls.frames > 0 ? callFacts(times.calls, 1) : []);
  byId("frame-title").textContent = `Frame ${count(number)}`;
  const asked = state.frame ?? number;
  const notes = [];
  if (asked !== number) {
    notes.push(
      asked >= first && asked <= last
        ? `Of frames ${count(first)} to ${count(last)}, the page holds the passes of this one alone.`
        : `The recording has no frame ${count(asked)}.`,
    );
  }
  if (!isInZoom(view.index)) notes.push("This frame is outside the zoom.");
  if (state.find) notes.push(`The timeline is filtered by the search "${state.find}".`);
  byId("frame-note").textContent = notes.join(" ");
  explainHitch(number);
}
