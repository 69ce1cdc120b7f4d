// The run's data, and what the other scripts share. Labels reach the page through textContent alone.
"use strict";

const byId = id => document.getElementById(id);
const run = JSON.parse(byId("run").textContent);

const PALETTE = ["#4c8bf5", "#f2993a", "#35b58a", "#b07be8", "#e8c341", "#3cc0dd", "#ea76a8", "#93b944"];
const OTHER_COLOUR = "#9099a8";

// The passes that cost most get a colour and a layer of the stack. The rest share the last layer.
const layers = [...run.report.entries].sort((a, b) => b.exclusiveMs - a.exclusiveMs)
  .slice(0, PALETTE.length).map((entry, i) => ({ label: entry.label, colour: PALETTE[i] }));
const layerByLabel = new Map(layers.map((layer, i) => [layer.label, i]));
const colourOf = label => PALETTE[layerByLabel.get(label)] ?? OTHER_COLOUR;
if (run.report.entries.length > layers.length) layers.push({ label: "other passes", colour: OTHER_COLOUR });

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function swatch(colour) {
  const node = element("span", { className: "swatch" });
  node.style.background = colour;
  return node;
}

const nameOf = label => element("span", { className: "name", title: label }, label);
const count = n => n.toLocaleString("en-US", { maximumFractionDigits: 0 });
const ms = t => (t > 0 && t < 0.1 ? t.toFixed(Math.min(6, 1 - Math.floor(Math.log10(t)))) : t.toFixed(2));
const causeOf = hitch => `${hitch.cause} ${ms(hitch.causeMs)} ms`;

// Reads what PageFrames wrote. Passes are decoded only for the frames that are drawn.
const frames = (() => {
  const bytes = atob(byId("frames").textContent);
  let at = 0;

  function unsigned() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = bytes.charCodeAt(at++);
      value += (byte & 127) * scale;
      if (!(byte & 128)) return value;
    }
  }

  const millis = () => unsigned() / 1e6;

  const all = [];
  while (at < bytes.length) {
    const frame = { number: unsigned(), frameMs: millis(), spanMs: millis(), busyMs: millis(), blockedMs: millis(), dropped: unsigned() };
    const cause = unsigned();
    if (cause) frame.hitch = { cause: run.names[cause - 1], causeMs: millis(), usualMs: millis() };
    const length = unsigned();
    frame.from = at;
    frame.to = at += length;
    all.push(frame);
  }

  function passesOf(frame) {
    const passes = [];
    for (at = frame.from; at < frame.to;) {
      const label = run.names[unsigned()];
      const place = unsigned();
      const pass = { label, queue: place >> 1, part: (place & 1) === 1, startMs: millis(), ms: millis() };
      pass.exclusiveMs = pass.ms - millis();
      passes.push(pass);
    }
    return passes;
  }

  function layersOf(frame) {
    const times = layers.map(() => 0);
    for (const pass of passesOf(frame)) {
      if (!pass.part) times[layerByLabel.get(pass.label) ?? layers.length - 1] += pass.exclusiveMs;
    }
    return times;
  }

  return { all, passesOf, layersOf };
})();
