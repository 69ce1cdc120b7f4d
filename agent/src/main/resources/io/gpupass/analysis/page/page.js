// Puts the page together, and draws again what a change of the state concerns.

const root = document.documentElement;
const zoom = () => [view.first, view.end];
const revealIn = (id, ...selectors) => reveal(byId(id), selectors.map(one => byId(id).querySelector(one)).find(Boolean));

/** Each piece of the page, after what it depends on. */
const PIECES = [
  [zoom, updateTotals],
  [zoom, showHistogram],
  [() => [zoom(), state.pass], showFigures],
  [() => [zoom(), state.pass, state.find, state.peaks], chart.show],
  [() => [zoom(), state.pass, state.find], showLegend],
  [() => view.index, chart.redraw],
  [() => [zoom(), view.index], hitches.showList],
  [() => state, showFrameFacts],
  [() => [view.index, state.pass, state.find, state.fold], showTimeline],
  [() => [zoom(), state.pass, state.find, state.fold, state.sort, state.flat], table.show],
  [() => state.pass, showBase],
  [() => state.pass, showApart],
  [() => state.pass, flame.follow],
  [() => state.pass, () => revealIn("timeline", ".picked")],
  [() => view.index, () => revealIn("timeline", ".cause", ".picked")],
  [() => [zoom(), state.pass], () => revealIn("table", ".picked")],
].map(([inputs, draw]) => ({ inputs, draw, drawnFor: null }));

function render() {
  const focused = document.activeElement.dataset.key;
  updateView();
  for (const piece of PIECES) {
    const inputs = JSON.stringify(piece.inputs());
    if (inputs !== piece.drawnFor) piece.draw();
    piece.drawnFor = inputs;
  }
  showControls();
  if (focused) document.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

function setDark(dark) {
  root.dataset.theme = dark ? "dark" : "light";
  chart.redraw();
  flame.follow();
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
root.dataset.theme = prefersDark.matches ? "dark" : "light";
prefersDark.addEventListener("change", () => setDark(prefersDark.matches));
byId("theme").onclick = () => setDark(root.dataset.theme !== "dark");

document.title = `${run.file}: GPU passes`;
byId("title").textContent = run.file;
byId("device").textContent = run.description;
byId("notes").append(...run.notes.map(note => element("li", {}, note)));

addEventListener("hashchange", () => {
  clearTimeout(pendingAddress);
  readAddress();
  render();
});
readAddress();
render();
// The chart is drawn in a microtask. The benchmark reads this.
queueMicrotask(() => (root.dataset.drawnMs = Math.round(performance.now())));
