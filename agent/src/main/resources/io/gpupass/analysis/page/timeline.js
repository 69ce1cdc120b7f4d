// One frame's passes on a timeline: for each queue the tree of names in GPU order, with parts under their pass.

function showTimeline() {
  const row = frames.rows[view.index], passes = frames.passesOf(row), cause = hitches.at(row.number)?.label;
  const length = passes.reduce((end, pass) => Math.max(end, pass.startMs + pass.ms), 0) || 1;

  function entryIn(map, key, create) {
    if (!map.has(key)) map.set(key, create());
    return map.get(key);
  }

  const queues = new Map();
  let whole;
  for (const pass of passes) {
    if (pass.part) {
      entryIn(whole.parts, pass.label, () => []).push(pass);
    } else {
      whole = entryIn(entryIn(queues, pass.queue, () => new Map()), pass.label, () => ({ slices: [], parts: new Map() }));
      whole.slices.push(pass);
    }
  }

  function draw(className, name, slices, colourOf) {
    const track = element("div", { className: "track" });
    for (const pass of colourOf ? slices : []) {
      const slice = element("div", { className: "slice", title: `${pass.label}: ${ms(pass.ms)} ms, from ${ms(pass.startMs)} ms` });
      Object.assign(slice.style, { left: `${(100 * pass.startMs) / length}%`, width: `${(100 * pass.ms) / length}%`, background: colourOf(pass) });
      if (!pass.part) slice.onclick = () => go({ pass: pass.label });
      track.append(slice);
    }
    return element("div", { className: `row ${className}` }, name, track, element("span", {}, `${ms(sum(slices, pass => pass.ms))} ms`));
  }

  function rowsOf(queue, byLabel) {
    const order = {
      valuesOf: ({ labels }) => ({ slices: labels.flatMap(label => byLabel.get(label).slices).sort((a, b) => a.startMs - b.startMs) }),
      compare: (a, b) => a.slices[0].startMs - b.slices[0].startMs,
    };
    const keep = label => byLabel.has(label) && (view.found.has(label) || label === cause);
    return tree.unfold(keep, order, isOpen).flatMap(line => {
      const { node, labels, slices } = line, open = !node.entry && isOpen(node);
      const marks = [node.entry ? "pass" : "group", labels.every(label => view.picked.has(label)) || (!open && labels.includes(state.pass)) ? "picked" : "",
        !open && labels.includes(cause) ? "cause" : ""];
      const parts = [...(node.entry ? byLabel.get(node.id).parts : [])].map(([label, partSlices]) =>
        draw("part", partCell(label, line.depth), partSlices, () => node.colour));
      return [draw(marks.join(" "), treeCell(line, `queue ${queue}`, open), slices, !open && (pass => tree.nodes.get(pass.label).colour)), ...parts];
    });
  }

  const timeline = byId("timeline"), ticks = [0, 1, 2, 3].map(i => element("span", {}, `${ms((length * i) / 4)} ms`));
  timeline.replaceChildren(element("div", { className: "row axis" }, element("span"), element("div", { className: "ticks" }, ...ticks), element("span")));
  for (const [queue, byLabel] of [...queues].sort((a, b) => a[0] - b[0])) {
    const rows = rowsOf(queue, byLabel);
    if (queues.size > 1 && rows.length > 0) timeline.append(element("h3", {}, `Queue ${queue}`));
    for (const one of rows) timeline.append(one);
  }
}

function partCell(label, depth) {
  const cell = element("div", { className: "tree quiet" }, nameOf(label));
  cell.style.paddingLeft = `${14 * depth + 50}px`;
  return cell;
}

function showFrameFacts() {
  const { number, times, first, last } = frames.rows[view.index];
  byId("frame-title").textContent = `Frame ${count(number)}`;
  byId("frame-facts").replaceChildren(...facts([
    ["Wall clock", `${ms(times.frameMs)} ms`], ["Host blocked", `${ms(times.blockedMs)} ms`],
    ["GPU busy", `${ms(times.busyMs)} ms`], ["GPU span", `${ms(times.spanMs)} ms`],
    ...(times.droppedPasses ? [["Dropped passes", count(times.droppedPasses)]] : []),
  ]));
  const asked = state.frame ?? number;
  byId("frame-note").textContent = asked === number ? ""
    : asked >= first && asked <= last ? `Of frames ${count(first)} to ${count(last)}, the page holds the passes of this one alone.`
    : `The recording has no frame ${count(asked)}.`;
  hitches.explain(number);
}
