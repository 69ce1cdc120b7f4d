// Where the render thread spends a mean frame of the whole recording.

import { byId, element, showFacts, stackDetails, swatch } from "#page/dom.js";
import { count, ms, percent } from "#page/format.js";
import { run } from "#page/run.js";
import { fillPlainTable } from "#page/small-table.js";

/** @type {Record<string, string>} The flame graph has the same hues. */
const COLOURS = { java: "#4cb85c", driver: "#c8b83c", waiting: "#e16a6a" };

export function showRenderThread() {
  const { frames, frameMs, javaMs, driverMs, waitingMs, samples, entries } = run.cpu;
  byId("cpu").hidden = samples === 0;
  byId("cpu-note").textContent =
    samples === 0
      ? "It was not sampled. Record with cpu=on."
      : `Per frame, over the whole recording, from ${count(samples)} samples.`;
  if (samples === 0) return;
  const parts = Object.entries({ java: javaMs, driver: driverMs, waiting: waitingMs });
  showFacts(
    "cpu-facts",
    parts.map(([part, totalMs]) => [part, element("span", {}, swatch(COLOURS[part]), `${ms(totalMs / frames)} ms`)]),
  );
  for (const [part, totalMs] of parts) {
    const piece = element("div", { title: `${part}: ${percent(totalMs / frameMs)}` });
    piece.style.width = percent(totalMs / frameMs);
    piece.style.background = COLOURS[part];
    byId("cpu-bar").append(piece);
  }
  fillPlainTable(
    "cpu-entries",
    ["Method and call", "ms", "Of frame", "Part"],
    entries.map(({ label, part, totalMs, stack }) => [
      stack.length > 0 ? stackDetails(label, stack) : label,
      ms(totalMs / frames),
      percent(totalMs / frameMs),
      element("span", {}, `${part} `, swatch(COLOURS[part])),
    ]),
  );
}
