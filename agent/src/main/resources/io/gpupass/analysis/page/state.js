// What the reader has chosen. It lives in the address, so that a link, a reload and Back all give the same page.

const DEFAULTS = { frame: null, from: null, to: null, pass: "", sort: "-mean", find: "", flat: false, peaks: false, fold: [] };
let state = DEFAULTS;

/** What follows from the state: the chosen row, the zoom's rows from first up to end, and the passes that are found or picked. */
const view = { index: 0, first: 0, end: 0, whole: true, found: new Set(), picked: new Set() };
const isInZoom = index => index >= view.first && index < view.end;

/** Reads a frame number as people write it, such as 1,200 or #1200. Anything else gives null. */
function frameNumber(text) {
  const digits = (text ?? "").normalize("NFKC").replace(/^\s*f?#|[\s,'_]/g, "");
  return /^\d{1,15}$/.test(digits) ? Number(digits) : null;
}

function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  state = {
    frame: frameNumber(address.get("frame")), from: frameNumber(address.get("from")), to: frameNumber(address.get("to")),
    pass: tree.nodes.has(address.get("pass")) ? address.get("pass") : "",
    sort: address.get("sort") ?? DEFAULTS.sort, find: address.get("find") ?? "",
    flat: address.get("flat") === "true", peaks: address.get("peaks") === "true", fold: address.getAll("fold"),
  };
}

function addressOf(chosen) {
  const pairs = Object.keys(DEFAULTS).filter(key => chosen[key] !== DEFAULTS[key])
    .flatMap(key => [chosen[key]].flat().map(value => [key, value]));
  return `#${new URLSearchParams(pairs)}`.replaceAll("%2F", "/");
}

function updateView() {
  const { rows, indexOf } = frames, last = rows.length - 1;
  const [from, to] = state.from !== null && state.to !== null && state.from > state.to ? [state.to, state.from] : [state.from, state.to];
  const after = indexOf(to ?? Infinity);
  view.first = Math.min(last, indexOf(from ?? 0));
  view.end = Math.max(view.first + 1, after <= last && rows[after].first <= to ? after + 1 : after);
  view.whole = view.end - view.first === rows.length;
  const frame = state.frame ?? hitches.inView()[0]?.frame ?? rows[(view.first + view.end) >> 1].number;
  view.index = Math.min(last, indexOf(frame));
  view.picked = new Set(tree.nodes.get(state.pass)?.labels);
  view.found = new Set(run.report.entries.filter(matcher(state.find)).map(entry => entry.label));
}

/** Every word must occur in a pass's name, call site or parts. A word that starts with a minus must not. */
function matcher(query) {
  const words = query.toLowerCase().split(/\s+/).filter(word => word && word !== "-");
  return entry => {
    const text = [entry.label, entry.callSite, ...entry.parts.map(part => part.label)].join("\n").toLowerCase();
    return words.every(word => (word.startsWith("-") ? !text.includes(word.slice(1)) : text.includes(word)));
  };
}

let pendingAddress = 0;

/**
 * Changes the state and draws the page. Typing and a key that is held down are "soon": they make one entry in the
 * history when they end, because browsers limit how often the address may change.
 */
function go(changes, how = "now") {
  const SOON_MS = 300;
  const fold = changes.pass ? foldsWithout(changes.pass) : state.fold;
  state = { ...state, frame: state.frame ?? frames.rows[view.index].number, fold, ...changes };
  render();
  clearTimeout(pendingAddress);
  const write = () => {
    if (addressOf(state) !== location.hash) history[how === "replace" ? "replaceState" : "pushState"](null, "", addressOf(state));
  };
  if (how === "soon") pendingAddress = setTimeout(write, SOON_MS);
  else write();
}

/** Returns the change that zooms to so many rows from this one, or from the nearest one that leaves room for them. */
function zoomTo(first, length) {
  const { rows } = frames;
  if (length >= rows.length) return { from: null, to: null };
  const start = clamp(Math.round(first), 0, rows.length - length);
  return { from: rows[start].first, to: rows[start + length - 1].last };
}

/** Returns the change that shows this frame. The zoom moves along if the frame lies outside it. */
function frameAt(number) {
  const index = Math.min(frames.rows.length - 1, frames.indexOf(number)), length = view.end - view.first;
  return { frame: number, ...(isInZoom(index) ? {} : zoomTo(index - length / 2, length)) };
}

const rowAt = index => frameAt(frames.rows[clamp(index, 0, frames.rows.length - 1)].number);
