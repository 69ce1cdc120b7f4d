// Puts the page together.

const LISTED_HITCHES = 8;
const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
root.dataset.theme = prefersDark.matches ? "dark" : "light";

document.title = `${run.file}: GPU passes`;
byId("title").textContent = run.file;
byId("device").textContent = run.description;
byId("notes").append(...run.notes.map(note => element("li", {}, note)));
byId("figures").append(...[
  ["Frames", count(run.report.frames)],
  ["Frame time", `${ms(run.report.frameMs / run.report.frames)} ms`],
  ["GPU busy", `${ms(run.report.busyMs / run.report.frames)} ms`],
  ["Host blocked", `${ms(run.report.blockedMs / run.report.frames)} ms`],
  ["Bound by", run.report.bound],
  ["Hitches", count(run.report.hitches)],
].map(([term, value]) => element("div", {}, element("dt", {}, term), element("dd", {}, value))));

let current = 0;
const chart = createChart(pick);
createTable();

function pick(index) {
  current = Math.max(0, Math.min(frames.all.length - 1, index));
  showTimeline(frames.all[current]);
  chart.mark(current);
  byId("previous").disabled = current === 0;
  byId("next").disabled = current === frames.all.length - 1;
}

function setDark(dark) {
  root.dataset.theme = dark ? "dark" : "light";
  chart.redraw();
}

// With frames in flight, the wall clock shows a slow pass only a few frames later.
const excess = index => Math.max(frames.all[index].frameMs, frames.all[index].spanMs) - frames.all[index].hitch.usualMs;
const hitches = [...frames.all.keys()].filter(i => frames.all[i].hitch).sort((a, b) => excess(b) - excess(a));
if (hitches.length > 0) {
  byId("hitches").append(element("span", { className: "quiet" }, "Worst hitches"), ...hitches.slice(0, LISTED_HITCHES).map(index =>
    element("button", { type: "button", className: "name", onclick: () => pick(index) },
      `#${frames.all[index].number} ${causeOf(frames.all[index].hitch)}`)));
}

byId("previous").onclick = () => pick(current - 1);
byId("next").onclick = () => pick(current + 1);
addEventListener("keydown", event => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !event.altKey && !event.metaKey) pick(current + step);
});
byId("theme").onclick = () => setDark(root.dataset.theme !== "dark");
prefersDark.addEventListener("change", () => setDark(prefersDark.matches));
pick(hitches[0] ?? frames.all.length >> 1);
// The chart is drawn in a microtask. The benchmark reads this.
queueMicrotask(() => (root.dataset.drawnMs = Math.round(performance.now())));
