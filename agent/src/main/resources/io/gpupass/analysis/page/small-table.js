// The tables that have no tree and cannot be sorted.

/** @import { Content } from "#page/dom.js" */
import { byId, element } from "#page/dom.js";
import { nameOf } from "#page/format.js";
import { passButton } from "#page/outline.js";
import { nodes } from "#page/tree.js";
import { view } from "#page/view.js";

/** @type {(tag: "th" | "td", contents: Content[]) => HTMLElement[]} */
const cells = (tag, contents) =>
  contents.map((content, i) => element(tag, { className: i === 0 ? "text" : "" }, content));

/** @type {(heads: string[]) => HTMLElement} */
const head = heads => element("thead", {}, element("tr", {}, ...cells("th", heads)));

/**
 * @param {string} id
 * @param {string[]} heads
 * @param {[string, ...Content[]][]} rows Each starts with the name of a pass.
 */
export function fillTable(id, heads, rows) {
  const body = element("tbody");
  for (const [label, ...rest] of rows) {
    const node = nodes.get(label);
    const name = element("div", { className: "tree" }, node ? passButton(node, id) : nameOf(label));
    body.append(element("tr", { className: view.picked.has(label) ? "picked" : "" }, ...cells("td", [name, ...rest])));
  }
  byId(id).replaceChildren(head(heads), body);
}

/** @type {(id: string, heads: string[], rows: Content[][]) => void} */
export const fillPlainTable = (id, heads, rows) =>
  byId(id).replaceChildren(
    head(heads),
    element("tbody", {}, ...rows.map(row => element("tr", {}, ...cells("td", row)))),
  );
