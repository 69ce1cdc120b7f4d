// Finds and makes elements. Text reaches the page as text nodes alone, so a name is never read as HTML.

/** @typedef {Node | string} Content */

/** @type {<T extends HTMLElement>(id: string, type: new () => T) => T} */
export const typedById = (id, type) => {
  const node = document.getElementById(id);
  if (!(node instanceof type)) throw new Error(`The page has no ${type.name} with the id ${id}.`);
  return node;
};

/** @param {string} id */
export const byId = id => typedById(id, HTMLElement);

/** @param {string} id */
export const inputById = id => typedById(id, HTMLInputElement);

/** @param {string} id */
export const buttonById = id => typedById(id, HTMLButtonElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Content[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/**
 * @param {string} key A button that is drawn again keeps the keyboard's focus if its key is the same as before.
 * @param {Partial<HTMLButtonElement>} properties
 * @param {Content[]} children
 */
export function button(key, properties, ...children) {
  const node = element("button", { type: "button", ...properties }, ...children);
  node.dataset.key = key;
  return node;
}

/** @param {string} colour */
export function swatch(colour) {
  const node = element("span", { className: "swatch" });
  node.style.background = colour;
  return node;
}

/**
 * Fills a description list with terms and their values.
 * @param {string} id
 * @param {[string, Content][]} pairs
 */
export function showFacts(id, pairs) {
  byId(id).replaceChildren(
    ...pairs.map(([term, value]) => element("div", {}, element("dt", {}, term), element("dd", {}, value))),
  );
}

/** @param {string} name */
export const themeColour = name => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

/**
 * Returns a summary that opens to show a Java stack.
 * @param {string} summary
 * @param {string[]} stack
 */
export const stackDetails = (summary, stack) =>
  element(
    "details",
    {},
    element("summary", {}, summary),
    element("ol", { className: "stack" }, ...stack.map(call => element("li", {}, call))),
  );

/**
 * Scrolls a box so that one of its rows is in view below its heading, and leaves the page where it is.
 * @param {string} id
 * @param {string[]} selectors The first of these that matches gives the row.
 */
export function reveal(id, ...selectors) {
  const box = byId(id);
  const row = selectors.map(selector => box.querySelector(selector)).find(Boolean);
  if (!row) return;
  const outer = box.getBoundingClientRect();
  const inner = row.getBoundingClientRect();
  if (inner.top < outer.top + inner.height || inner.bottom > outer.top + box.clientHeight) {
    box.scrollTop += inner.top - outer.top - box.clientHeight / 2;
  }
}
