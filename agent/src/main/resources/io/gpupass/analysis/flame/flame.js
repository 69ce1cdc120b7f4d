// Runs at the end of the converter's page. It words that page in our units where it speaks of CPU samples, and gives it
// total changes, a search for plain text, and a width that follows the window.

/** @import { Box } from "../../../../../types/converter.d.ts" */

/** @param {number} ns */
const milliseconds = ns => `${(ns / 1e6).toFixed(Math.abs(ns) < 1e4 ? 6 : 3)} ms`;

/** @param {string} id */
function byId(id) {
  const node = document.getElementById(id);
  if (!node) throw new Error(`The converter's page has no ${id}.`);
  return node;
}

const { kind } = byId("notes").dataset;

/** @type {Record<string, {id: number, amount: number} | undefined> | null} What Flame.java wrote of the base. */
const base = JSON.parse(document.getElementById("base")?.textContent ?? "null");

/** @type {Map<Box, number>} How much each box has grown since the base, with all that stands on it. */
const changes = new Map();

/** @param {number} value An amount as FlameStacks.java scales it. */
function amount(value) {
  if (kind === "MEMORY") return `${(value / 1e6).toFixed(Math.abs(value) < 1e4 ? 6 : 3)} MB`;
  return kind === "DRAWS" ? `${value / 1e3} draws` : milliseconds(value);
}

/** @param {number} value */
const signed = value => (value < 0 ? "" : "+") + amount(value);

function rewordTooltips() {
  const basis = kind === "MEMORY" ? "live" : kind === "HITCHES" ? "a hitch" : "a frame";
  globalThis.samples = value => `${amount(value)} ${basis}`;
  for (const box of levels.flat()) {
    const own = box.details.replace(/-?\d+/, value => `${amount(Number(value))} of its own`);
    box.details = base ? `, ${signed(changes.get(box) ?? 0)} in all${own}` : own;
  }
  canvas.addEventListener("mousemove", () => byId("status").replaceChildren(canvas.title));
}

/** Colours each box by its total change. The converter colours it by the change of the part that nothing covers. */
function compareWithBase() {
  /** @type {Map<Box | null, number | undefined>} Each box's id in the base, if it is there. */
  const ids = new Map();
  for (const box of levels.flat()) {
    const before = base?.[box.level === 0 ? "" : `${ids.get(findFrame(levels[box.level - 1], box.left))} ${box.title}`];
    ids.set(box, before?.id);
    changes.set(box, box.width - (before?.amount ?? 0));
  }
  const largest = [...changes.values()].reduce((most, change) => Math.max(most, Math.abs(change)), 1);
  for (const [box, change] of changes) {
    const pale = Math.round(224 - (128 * Math.abs(change)) / largest);
    const strong = Math.round(224 + 31 * Math.min(1, (10 * Math.abs(change)) / largest));
    const known = change > 0 ? `rgb(${strong},${pale},${pale})` : `rgb(${pale},${pale},${strong})`;
    box.color = ids.get(box) === undefined ? "#ffdd33" : known;
  }
}

const field = Object.assign(document.createElement("input"), {
  id: "find",
  type: "search",
  placeholder: "Find in the graph",
  ariaLabel: "Find in the graph",
});

/**
 * Marks the boxes that hold this text in any letter case, and sums them over the whole graph. A line of a stack, such as
 * `Water.draw(Water.java:41)`, also finds the box of its method.
 * @param {string} text
 */
function searchFor(text) {
  const wanted = text.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const [, method] = wanted.match(/^(.+?)\\\(/) ?? [];
  const zoomed = root;
  field.value = text;
  pattern = wanted ? new RegExp(method ? `${wanted}|${method}(:\\d+)?$` : wanted, "i") : undefined;
  nav = [];
  navIndex = -1;
  const width = render(levels[0][0], nav);
  render(zoomed);
  const change = nav.reduce((total, box) => total + (changes.get(box) ?? 0), 0);
  const share = `${((100 * width) / levels[0][0].width).toFixed(1)}%`;
  matchval =
    nav.length === 0 ? "nothing" : `${samples(width)}, ${share}${base ? `, ${signed(change)} in these boxes` : ""}`;
  byId("matchval").textContent = matchval;
  byId("match").style.display = wanted ? "inline" : "none";
}

/** The converter's search asks for a regular expression in a dialog. */
function replaceSearch() {
  const bar = Object.assign(document.createElement("div"), { id: "finder" });
  bar.append(field, byId("match"));
  canvas.before(bar);
  field.oninput = () => searchFor(field.value);
  // The converter takes letters for commands.
  field.onkeydown = event => {
    if (event.key === "Enter") field.blur();
    if (event.key !== "Escape" && !event.ctrlKey && !event.metaKey) event.stopPropagation();
  };
  globalThis.search = ask => (ask ? field.select() : searchFor(""));
}

function fitWidth() {
  canvas.style.width = "100%";
  canvasWidth = canvas.offsetWidth;
  canvas.width = canvasWidth * devicePixelRatio;
  canvas.height = canvas.offsetHeight * devicePixelRatio;
  c.scale(devicePixelRatio, devicePixelRatio);
  c.font = document.body.style.font;
  render(root);
}

/** Returns what each colour means. The render thread has a tag's colour for waits, and a pipeline's for calls. */
function meanings() {
  if (base) return { grew: "#ff6060", shrank: "#8080ff", new: "#ffdd33", "no change": "#e0e0e0" };
  if (kind === "CPU" || kind === "HITCHES") return { "Java method": "#5ff05f", driver: "#d7d741", waiting: "#f06e6e" };
  if (kind === "MEMORY") return { "Java method": "#5ff05f", "kind of object": "#f06e6e" };
  return { pass: "#f08c00", "Java method": "#5ff05f", tag: "#f06e6e", pipeline: "#d7d741" };
}

function explainColours() {
  const colours = meanings();
  const key = Object.assign(document.createElement("div"), { id: "key" });
  for (const [meaning, colour] of Object.entries(colours)) {
    const sample = Object.assign(document.createElement("span"), { textContent: meaning });
    sample.style.background = colour;
    key.append(sample);
  }
  byId("notes").before(key);
}

/**
 * Returns the box that these titles lead to from the root, one title for each level.
 * @param {string[]} titles
 */
function boxAt(titles) {
  let box = levels[0][0];
  for (const [depth, title] of titles.entries()) {
    const { left, width } = box;
    const child = levels[depth + 1]?.find(one => one.title === title && one.left >= left && one.left < left + width);
    if (!child) return undefined;
    box = child;
  }
  return box;
}

if (base) compareWithBase();
else levels[0][0].color = "#c4c8cf";
rewordTooltips();
replaceSearch();
explainColours();
document.title = document.querySelector("h1")?.textContent ?? "";
fitWidth();
addEventListener("resize", fitWidth);

const ownColours = new Map(levels.flat().map(box => [box, box.color]));
// In a difference, blue means that a box shrank.
const pickedColour = base ? "#5ff05f" : "#7db1ff";

window.searchFor = searchFor;

// The report calls this, so that the graph inside it has the report's theme and marks the picked passes.
window.follow = (dark, pickedPaths) => {
  const picked = new Set(pickedPaths.map(boxAt));
  document.documentElement.classList.add("framed");
  document.documentElement.classList.toggle("dark", dark);
  for (const [box, colour] of ownColours) box.color = picked.has(box) ? pickedColour : colour;
  render(root);
};
