// Runs at the end of the converter's page, and words that page in our units where it speaks of CPU samples.

/** @param {number} ns */
const milliseconds = ns => `${(ns / 1e6).toFixed(Math.abs(ns) < 1e4 ? 6 : 3)} ms`;

const { kind, unit } = document.getElementById("notes")?.dataset ?? {};

/** @param {number} value An amount as Flame.java scales it. */
function amount(value) {
  if (unit === "BYTES") return `${(value / 1e6).toFixed(Math.abs(value) < 1e4 ? 6 : 3)} MB`;
  return unit === "DRAWS" ? `${value / 1e3} draws` : milliseconds(value);
}

function rewordTooltips() {
  globalThis.samples = value => `${amount(value)} ${unit === "BYTES" ? "live" : "a frame"}`;
  for (const box of levels.flat()) {
    box.details = box.details.replace(/-?\d+/, value => `${amount(Number(value))} of its own`);
  }
  canvas.addEventListener("mousemove", () => document.getElementById("status")?.replaceChildren(canvas.title));
}

/** Returns what each colour means. The render thread has a tag's colour for waits, and a pipeline's for calls. */
function meanings() {
  if (maxdiff >= 0) return { grew: "#ff6060", shrank: "#8080ff", new: "#ffdd33", "no change of its own": "#e0e0e0" };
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
  document.getElementById("notes")?.before(key);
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

rewordTooltips();
explainColours();
document.title = document.querySelector("h1")?.textContent ?? "";
if (maxdiff < 0) levels[0][0].color = "#c4c8cf";
render(root);

const ownColours = new Map(levels.flat().map(box => [box, box.color]));

// The report calls this, so that the graph inside it has the report's theme and marks the picked passes.
window.follow = (dark, pickedPaths) => {
  const picked = new Set(pickedPaths.map(boxAt));
  document.documentElement.classList.add("framed");
  document.documentElement.classList.toggle("dark", dark);
  for (const [box, colour] of ownColours) box.color = picked.has(box) ? "#7db1ff" : colour;
  render(root);
};
