// What explains the chart: its legend, and the tip that follows the pointer.

function showLegend() {
  const costMs = node => sum(node.labels, label => (isListed(label) ? view.entries.get(label).exclusiveMs : 0));
  const present = (state.find ? tree.leaves : tree.branches).filter(node => costMs(node) > 0).sort((a, b) => costMs(b) - costMs(a));
  const shown = present.slice(0, tree.hues), picked = tree.nodes.get(state.pass);
  if (picked && !shown.includes(picked)) shown.push(picked);
  const left = present.filter(node => !shown.includes(node)).length;
  const note = (className, text) => element("span", { className: "note" }, ...(className ? [element("span", { className })] : []), text);
  byId("legend").replaceChildren(
    ...shown.map(node => passButton(node, "legend")),
    ...(left > 0 ? [note("", `${count(left)} more in the table`)] : []),
    ...(state.find ? [] : [note("swatch wall", "frame, by the wall clock")]),
    ...(view.report.droppedPasses > 0 ? [note("swatch dropped", "passes were dropped")] : []));
}

function showTip({ row, bands }, pointedAt, x, y) {
  const MAX_PASSES = 8;
  const tip = byId("tip"), hitch = hitches.at(row.number), cause = hitches.waitedForAt(row.number);
  const line = (className, time, ...name) => element("div", { className }, ...name, `${ms(time)} ms`);
  const listed = [...bands].sort((a, b) => b.ms - a.ms)
    .filter((band, rank) => rank < MAX_PASSES || band === pointedAt || band.node.id === state.pass);
  tip.replaceChildren(
    element("b", {}, `Frame ${count(row.number)}`),
    ...(hitch ? [line("alert", hitch.frameMs, nameOf(`Hitch: ${hitches.causeOf(hitch)}`))] : []),
    ...(cause ? [element("div", { className: "alert" }, `Waits for the hitch of frame ${count(cause.frame)}`)] : []),
    line("", row.times.frameMs, nameOf("Wall clock")),
    line("rule", row.times.busyMs, nameOf("GPU busy")),
    ...listed.map(band => line(band === pointedAt ? "pointed" : "", band.ms, swatch(band.node.colour), nameOf(band.node.path))),
    ...(listed.length < bands.length
      ? [line("quiet", sum(bands, band => band.ms) - sum(listed, band => band.ms), nameOf(`${count(bands.length - listed.length)} more`))] : []));
  tip.style.left = `${x + 16 + tip.offsetWidth > innerWidth ? x - 16 - tip.offsetWidth : x + 16}px`;
  tip.style.top = `${Math.max(0, y)}px`;
}
