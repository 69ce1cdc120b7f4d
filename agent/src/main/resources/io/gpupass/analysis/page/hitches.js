// The list of hitches, and what is said of one beside its frame.

const hitches = (() => {
  const ROWS_AT_ONCE = 200;
  const MAX_LAG_FRAMES = 16;
  const all = [...run.hitches].sort((a, b) => b.frameMs - a.frameMs || a.frame - b.frame);
  const byFrame = new Map(all.map(hitch => [hitch.frame, hitch]));
  const isInView = hitch => hitch.frame >= frames.rows[view.first].first && hitch.frame <= frames.rows[view.end - 1].last;
  const causeOf = hitch => (hitch.label ? `${hitch.cause} ${shortOf(hitch.label)}` : hitch.cause);
  const place = () => all.indexOf(byFrame.get(frames.rows[view.index].number));

  // With frames in flight, the host waits for a slow GPU frame a few frames later, and only then does the wall clock show it.
  const waitFor = new Map(), waitedFor = new Map();
  for (const hitch of all.filter(one => one.cause === "pass" || one.cause === "gpu")) {
    const index = frames.indexOf(hitch.frame), halfMs = (hitch.frameMs - hitch.usualMs) / 2;
    const wait = frames.rows.slice(index, index + MAX_LAG_FRAMES + 1).find(({ number, times }) =>
      times.blockedMs >= halfMs && times.frameMs >= hitch.usualMs + halfMs && number <= hitch.frame + MAX_LAG_FRAMES
      && (number === hitch.frame || !(byFrame.has(number) || waitedFor.has(number))));
    if (wait && wait.number !== hitch.frame) {
      waitFor.set(hitch, wait);
      waitedFor.set(wait.number, hitch);
    }
  }

  function visit(hitch, how) {
    if (hitch) go({ ...frameAt(hitch.frame), pass: tree.nodes.has(hitch.label) ? hitch.label : "" }, how);
  }

  function showList() {
    const at = place(), start = Math.max(0, at - (at % ROWS_AT_ONCE)), end = Math.min(all.length, start + ROWS_AT_ONCE);
    const row = hitch => button(`hitch ${hitch.frame}`,
      { className: isInView(hitch) ? "hitch" : "hitch outside", ariaCurrent: String(hitch === all[at]), onclick: () => visit(hitch) },
      element("span", {}, `#${hitch.frame}`), element("span", {}, `${ms(hitch.frameMs)} ms`), nameOf(hitch.label || hitch.cause, causeOf(hitch)));
    const more = (hitch, text) => (hitch ? [button(text, { className: "more", onclick: () => visit(hitch) }, text)] : []);
    byId("hitches").replaceChildren(...more(all[start - 1], `${count(start)} longer`),
      ...all.slice(start, end).map(row), ...more(all[end], `${count(all.length - end)} shorter`));
    reveal(byId("hitches"), byId("hitches").querySelector("[aria-current=true]"));
    byId("hitch-place").textContent = `${at < 0 ? "" : `${count(at + 1)} of `}${count(all.length)}, longest first`;
    byId("previous-hitch").disabled = at <= 0;
    byId("next-hitch").disabled = at === all.length - 1;
  }

  function link(number) {
    const onclick = event => {
      event.preventDefault();
      go(frameAt(number));
    };
    return element("a", { href: addressOf({ ...state, ...frameAt(number) }), onclick }, `frame ${count(number)}`);
  }

  function explain(number) {
    const hitch = byFrame.get(number), wait = waitFor.get(hitch), cause = waitedFor.get(number), words = [];
    if (hitch) {
      words.push(`Hitch: ${causeOf(hitch)} ${ms(hitch.causeMs)} ms. The frame took ${ms(hitch.frameMs)} ms, and a usual one ${ms(hitch.usualMs)} ms. `);
    }
    if (wait) words.push("The wall clock shows it in ", link(wait.number), `, where the host was blocked for ${ms(wait.times.blockedMs)} ms.`);
    if (cause) words.push("The host waited here for the hitch of ", link(cause.frame), `: ${causeOf(cause)} ${ms(cause.causeMs)} ms.`);
    byId("frame-hitch").replaceChildren(...words);
    byId("stack").replaceChildren(...(run.stacks[hitch?.stack] ?? []).map(frame => element("li", {}, frame)));
  }

  byId("hitch-list").hidden = all.length === 0;
  return {
    showList, explain, causeOf,
    at: number => byFrame.get(number),
    waitedForAt: number => waitedFor.get(number),
    inView: () => all.filter(isInView),
    step: (by, how) => visit(all[place() + by], how),
  };
})();
