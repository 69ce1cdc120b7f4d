// The fields, buttons and keys. Each only changes the state, and showControls makes them agree with it.

function showControls() {
  const { rows } = frames, picked = tree.nodes.get(state.pass);
  byId("frame").value = rows[view.index].number;
  byId("from").value = rows[view.first].first;
  byId("to").value = rows[view.end - 1].last;
  if (byId("find").value !== state.find) byId("find").value = state.find;
  byId("found").textContent = state.find ? `${count(view.found.size)} of ${count(tree.leaves.length)}` : "";
  byId("picked").replaceChildren(...(picked ? [passButton(picked, "bar")] : []));
  byId("peaks").checked = state.peaks;
  byId("flat").checked = state.flat;
  byId("reset").disabled = view.whole;
  byId("previous").disabled = view.index === 0;
  byId("next").disabled = view.index === rows.length - 1;
}

function zoomBy(factor) {
  const MIN_ROWS = 2;
  const length = view.end - view.first, next = Math.max(MIN_ROWS, Math.ceil(length * factor));
  const centre = isInZoom(view.index) ? view.index : view.first + length / 2;
  return zoomTo(centre + 0.5 - next / 2, next);
}

function panBy(direction) {
  const length = view.end - view.first;
  return zoomTo(view.first + direction * Math.ceil(length / 4), length);
}

/** From a frame outside the zoom, a step leads into it. */
const stepBy = by => rowAt(isInZoom(view.index) ? view.index + by : clamp(view.index, view.first, view.end - 1));

function onFrameNumber(id, change) {
  byId(id).onchange = () => {
    const number = frameNumber(byId(id).value);
    if (number === null) showControls();
    else go(change(number));
  };
}

onFrameNumber("frame", frameAt);
onFrameNumber("from", from => ({ from, to: state.to >= from ? state.to : null }));
onFrameNumber("to", to => ({ to, from: state.from <= to ? state.from : null }));
byId("find").oninput = () => go({ find: byId("find").value }, "soon");
byId("find").onkeydown = event => {
  const best = most(view.report.entries.filter(entry => view.found.has(entry.label)), entry => entry.exclusiveMs);
  if (event.key === "Enter" && best) go({ pass: best.label, find: "" });
};
byId("peaks").onchange = () => go({ peaks: byId("peaks").checked });
byId("flat").onchange = () => go({ flat: byId("flat").checked });
byId("reset").onclick = () => go({ from: null, to: null });
byId("previous").onclick = () => go(stepBy(-1));
byId("next").onclick = () => go(stepBy(1));
byId("previous-hitch").onclick = () => hitches.step(-1);
byId("next-hitch").onclick = () => hitches.step(1);

addEventListener("keydown", event => {
  const how = event.repeat ? "soon" : "now";
  const arrow = by => () => go(event.shiftKey ? panBy(by) : stepBy(by), how);
  const focus = id => () => {
    byId(id).focus();
    byId(id).select();
  };
  const movements = {
    ArrowLeft: arrow(-1), ArrowRight: arrow(1), Home: () => go(rowAt(0), how), End: () => go(rowAt(Infinity), how),
  };
  const others = {
    "+": () => go(zoomBy(0.5), how), "=": () => go(zoomBy(0.5), how), "-": () => go(zoomBy(2), how), 0: () => go(zoomBy(Infinity), how),
    n: () => hitches.step(1, how), p: () => hitches.step(-1, how), g: focus("frame"), "/": focus("find"),
    escape: () => go({ pass: "", find: "" }, how),
  };
  if (event.altKey || event.metaKey || event.ctrlKey) return;
  if (event.target.matches("input:not([type=checkbox])")) {
    if (event.key === "Escape") {
      // This takes back what was typed, before leaving the field would enter it.
      event.preventDefault();
      go(event.target.id === "find" ? { find: "" } : {});
    }
    if (event.key === "Escape" || event.key === "Enter") event.target.blur();
    return;
  }
  // In a table, the keys that scroll it do nothing else.
  const action = others[event.key.toLowerCase()] ?? (event.target.closest(".scroll") ? undefined : movements[event.key]);
  if (!action) return;
  event.preventDefault();
  action();
});
