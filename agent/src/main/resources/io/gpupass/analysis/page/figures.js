// The headline figures of the zoomed frames.

/** @import { Content } from "#page/dom.js" */
import { showFacts } from "#page/dom.js";
import { count, ms, percent } from "#page/format.js";
import { passButton } from "#page/outline.js";
import { costliest, isRanked, totals } from "#page/totals.js";
import { nodeOf } from "#page/tree.js";
import { view } from "#page/view.js";

/** @param {number} fps */
const rate = fps => (fps > 0 ? fps.toFixed(fps < 1 ? 2 : 1) : "\u2013");

export function showFigures() {
  const { report } = totals;
  /** @param {number} totalMs */
  const mean = totalMs => `${ms(totalMs / report.frames)} ms`;
  /** @type {[string, Content][]} */
  const facts = [
    [view.whole ? "Frames" : "Frames in zoom", count(report.frames)],
    ["Frames a second", rate(report.fps)],
    ["1% low", rate(report.low1PercentFps)],
    ["0.1% low", rate(report.low01PercentFps)],
    ["Frame time", mean(report.frameMs)],
    ["GPU busy", mean(report.busyMs)],
    ["Host blocked", mean(report.blockedMs)],
    ["Bound by", report.bound],
    ["Hitches", count(report.hitches)],
  ];
  if (report.droppedPasses > 0 && !view.whole) facts.push(["Dropped passes", count(report.droppedPasses)]);
  const pass = costliest(isRanked);
  if (pass) {
    facts.push([
      `Costliest pass, ${percent(pass.exclusiveMs / (report.busyMs || 1))} of busy`,
      passButton(nodeOf(pass.label), "figures"),
    ]);
  }
  showFacts("figures", facts);
}
