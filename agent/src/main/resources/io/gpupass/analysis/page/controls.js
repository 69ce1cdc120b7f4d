// The fields, buttons and keys. Each only changes the state, and showControls makes them agree with it.

/** @import { Timing } from "#page/navigate.js" */
/** @import { State } from "#page/state.js" */
import { buttonById, byId, inputById } from "#page/dom.js";
import { count } from "#page/format.js";
import { rows } from "#page/frames.js";
import { stepToHitch } from "#page/hitch-list.js";
import { clamp } from "#page/lists.js";
import { frameAt, go, rowAt, zoomTo } from "#page/navigate.js";
import { passButton } from "#page/outline.js";
import { frameNumber, state } from "#page/state.js";
import { costliest } from "#page/totals.js";
import { leaves, nodes } from "#page/tree.js";
import { isInZoom, view } from "#page/view.js";

const MIN_ZOOMED_ROWS = 2;
const find = inputById("find");

export function showControls() {
  const picked = nodes.get(state.pass);
  inputById("frame").value = String(rows[view.index].number);
  inputById("from").value = String(rows[view.first].first);
  inputById("to").value = String(rows[view.end - 1].last);
  if (find.value !== state.find) find.value = state.find;
  byId("found").textContent = state.find ? `${count(view.found.size)} of ${count(leaves.length)}` : "";
  byId("picked").replaceChildren(...(picked ? [passButton(picked, "bar")] : []));
  inputById("peaks").checked = state.peaks;
  inputById("flat").checked = state.flat;
  buttonById("reset").disabled = view.whole;
  buttonById("previous").disabled = view.index === 0;
  buttonById("next").disabled = view.index === rows.length - 1;
}

/** @param {number} factor */
function zoomBy(factor) {
  const length = view.end - view.first;
  const next = Math.max(MIN_ZOOMED_ROWS, Math.ceil(length * factor));
  const centre = isInZoom(view.index) ? view.index : view.first + length / 2;
  return zoomTo(centre + 0.5 - next / 2, next);
}

/** @param {number} direction */
function panBy(direction) {
  const length = view.end - view.first;
  return zoomTo(view.first + direction * Math.ceil(length / 4), length);
}

/**
 * From a frame outside the zoom, a step leads into it.
 * @param {number} by
 */
const stepBy = by => rowAt(isInZoom(view.index) ? view.index + by : clamp(view.index, view.first, view.end - 1));

/**
 * @param {string} id
 * @param {(number: number) => Partial<State>} change
 */
function onFrameNumber(id, change) {
  byId(id).onchange = () => {
    const number = frameNumber(inputById(id).value);
    if (number === null) showControls();
    else go(change(number));
  };
}

/**
 * @param {number} by
 * @param {Timing} timing
 */
function showHitch(by, timing) {
  stepToHitch(by, timing);
  byId("frame-panel").scrollIntoView({ block: "nearest" });
}

/** @param {string} id */
function selectField(id) {
  inputById(id).focus();
  inputById(id).select();
}

/**
 * @param {KeyboardEvent} event
 * @param {HTMLInputElement} field
 */
function onKeyInField(event, field) {
  if (event.key === "Escape") {
    // Leaving a field enters what was typed, so the old value is put back first.
    event.preventDefault();
    go(field === find ? { find: "" } : {});
  }
  if (event.key === "Escape" || event.key === "Enter") field.blur();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target } = event;
  if (event.altKey || event.metaKey || event.ctrlKey) return;
  if (target instanceof HTMLInputElement && target.type !== "checkbox") {
    onKeyInField(event, target);
    return;
  }
  const timing = event.repeat ? "soon" : "now";
  const move = event.shiftKey ? panBy : stepBy;
  /** @type {Record<string, (() => void) | undefined>} */
  const movements = {
    ArrowLeft: () => go(move(-1), timing),
    ArrowRight: () => go(move(1), timing),
    Home: () => go(rowAt(0), timing),
    End: () => go(rowAt(Infinity), timing),
  };
  /** @type {Record<string, (() => void) | undefined>} */
  const others = {
    "+": () => go(zoomBy(0.5), timing),
    "=": () => go(zoomBy(0.5), timing),
    "-": () => go(zoomBy(2), timing),
    0: () => go(zoomBy(Infinity), timing),
    n: () => showHitch(1, timing),
    p: () => showHitch(-1, timing),
    g: () => selectField("frame"),
    "/": () => selectField("find"),
    escape: () => go({ pass: "", find: "" }, timing),
  };
  // In a table, the keys that scroll it do nothing else.
  const inTable = target instanceof Element && target.closest(".scroll");
  const action = others[event.key.toLowerCase()] ?? (inTable ? undefined : movements[event.key]);
  if (!action) return;
  event.preventDefault();
  action();
}

export function listenToControls() {
  onFrameNumber("frame", frameAt);
  onFrameNumber("from", from => ({ from, to: (state.to ?? 0) >= from ? state.to : null }));
  onFrameNumber("to", to => ({ to, from: (state.from ?? 0) <= to ? state.from : null }));
  find.oninput = () => go({ find: find.value }, "soon");
  find.onkeydown = event => {
    const best = costliest(label => view.found.has(label));
    if (event.key === "Enter" && best) go({ pass: best.label, find: "" });
  };
  byId("peaks").onchange = () => go({ peaks: inputById("peaks").checked });
  byId("flat").onchange = () => go({ flat: inputById("flat").checked });
  byId("reset").onclick = () => go({ from: null, to: null });
  byId("previous").onclick = () => go(stepBy(-1));
  byId("next").onclick = () => go(stepBy(1));
  byId("previous-hitch").onclick = () => stepToHitch(-1);
  byId("next-hitch").onclick = () => stepToHitch(1);
  addEventListener("keydown", onKey);
}
