// The run's description, and how its names and numbers are shown. Names reach the page as text nodes alone.
"use strict";

const byId = id => document.getElementById(id);
const run = JSON.parse(byId("run").textContent);

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** A control that is drawn again keeps the keyboard's focus if it has the same key as before. */
function button(key, properties, ...children) {
  const node = element("button", { type: "button", ...properties }, ...children);
  node.dataset.key = key;
  return node;
}

function swatch(colour) {
  const node = element("span", { className: "swatch" });
  node.style.background = colour;
  return node;
}

function facts(pairs) {
  return pairs.map(([term, value]) => element("div", {}, element("dt", {}, term), element("dd", {}, value)));
}

/** Scrolls a box so that one of its rows is in view below its heading, and leaves the page where it is. */
function reveal(box, row) {
  if (!row) return;
  const outer = box.getBoundingClientRect(), inner = row.getBoundingClientRect();
  if (inner.top < outer.top + inner.height || inner.bottom > outer.top + box.clientHeight) {
    box.scrollTop += inner.top - outer.top - box.clientHeight / 2;
  }
}

const shortNames = new Map(run.shortNames);
const shortOf = name => shortNames.get(name) ?? name;
const nameOf = (name, text = shortOf(name)) => element("span", { className: "name", title: name }, text);

const WHOLE_NUMBER = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const count = n => WHOLE_NUMBER.format(n);
const ms = t => (t > 0 && t < 0.1 ? t.toFixed(Math.min(6, 1 - Math.floor(Math.log10(t)))) : t.toFixed(2));
const percent = share => `${(100 * share).toFixed(1)}%`;
const signed = share => (share < 0 ? "" : "+") + percent(share);
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const most = (items, value) => items.reduce((best, item) => (value(item) > value(best) ? item : best), items[0]);
