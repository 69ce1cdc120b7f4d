// One frame's passes on a timeline: a row for each queue and label, in GPU order, with parts under their pass.

function showTimeline(frame) {
  const passes = frames.passesOf(frame);
  const length = passes.reduce((end, pass) => Math.max(end, pass.startMs + pass.ms), 0) || 1;
  const severalQueues = passes.some(pass => pass.queue !== passes[0].queue);

  function rowIn(rows, key, title) {
    if (!rows.has(key)) rows.set(key, { title, slices: [], parts: new Map() });
    return rows.get(key);
  }

  const rows = new Map();
  let whole;
  for (const pass of passes) {
    if (pass.part) {
      rowIn(whole.parts, pass.label, pass.label).slices.push(pass);
    } else {
      whole = rowIn(rows, `${pass.queue} ${pass.label}`, severalQueues ? `queue ${pass.queue}: ${pass.label}` : pass.label);
      whole.slices.push(pass);
    }
  }

  function draw(row, colour, className) {
    const track = element("div", { className: "track" });
    for (const pass of row.slices) {
      const slice = element("div", { className: "slice", title: `${pass.label}: ${ms(pass.ms)} ms, from ${ms(pass.startMs)} ms` });
      Object.assign(slice.style, { left: `${(100 * pass.startMs) / length}%`, width: `${(100 * pass.ms) / length}%`, background: colour });
      track.append(slice);
    }
    const total = row.slices.reduce((sum, pass) => sum + pass.ms, 0);
    return element("div", { className }, nameOf(row.title), track, element("span", {}, `${ms(total)} ms`));
  }

  const ticks = [0, 1, 2, 3].map(i => element("span", {}, `${ms((length * i) / 4)} ms`));
  const timeline = byId("timeline");
  timeline.replaceChildren(element("div", { className: "row" }, element("span"), element("div", { className: "ticks" }, ...ticks), element("span")));
  for (const row of rows.values()) {
    const colour = colourOf(row.slices[0].label);
    timeline.append(draw(row, colour, "row pass"), ...[...row.parts.values()].map(part => draw(part, colour, "row part")));
  }

  byId("frame-title").textContent = `Frame ${count(frame.number)}`;
  byId("frame-facts").textContent = `${ms(frame.frameMs)} ms by the wall clock, GPU busy ${ms(frame.busyMs)} ms`
    + ` in a span of ${ms(frame.spanMs)} ms, host blocked ${ms(frame.blockedMs)} ms`
    + (frame.dropped ? `, ${count(frame.dropped)} passes dropped` : "");
  byId("frame-hitch").hidden = !frame.hitch;
  if (frame.hitch) byId("frame-hitch").textContent = `Hitch: ${causeOf(frame.hitch)}. A usual frame took ${ms(frame.hitch.usualMs)} ms.`;
}
