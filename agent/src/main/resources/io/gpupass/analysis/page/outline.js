// The tree as the timeline and the table list it: its lines, and the buttons that fold a group or pick a pass.

/** @import { Line, TreeNode } from "#page/tree.js" */
import { button, element, swatch } from "#page/dom.js";
import { nameOf, shortOf } from "#page/format.js";
import { go } from "#page/navigate.js";
import { state } from "#page/state.js";
import { view } from "#page/view.js";

const INDENT_PX = 14;

/**
 * Returns true for a group whose children are listed. A search opens every group.
 * @param {TreeNode} node
 */
export const isOpen = node => !node.entry && (state.find !== "" || !state.fold.includes(node.id));

/**
 * A folded group is also marked when it hides the picked pass.
 * @param {Line} line
 */
export const isPicked = ({ node, labels }) =>
  labels.every(label => view.picked.has(label)) || (!isOpen(node) && labels.includes(state.pass));

/**
 * Returns the lines of these nodes, each followed by those of its children if it is open.
 * @template Key
 * @param {TreeNode[]} nodes
 * @param {(label: string) => boolean} keep A node is left out if none of its passes is kept.
 * @param {{keyOf: (line: Line) => Key, compare: (a: Key, b: Key) => number}} order
 * @returns {Line[]}
 */
export function unfold(nodes, keep, order, depth = 0) {
  return nodes
    .map(node => ({ node, depth, labels: node.labels.filter(keep) }))
    .filter(line => line.labels.length > 0)
    .map(line => ({ line, key: order.keyOf(line) }))
    .sort((a, b) => order.compare(a.key, b.key))
    .flatMap(({ line }) => [line, ...(isOpen(line.node) ? unfold(line.node.children, keep, order, depth + 1) : [])]);
}

/**
 * @param {TreeNode} node
 * @param {string} place Tells this button from the same pass's buttons elsewhere on the page.
 */
export function passButton(node, place, title = shortOf(node.path)) {
  const onclick = () => go({ pass: state.pass === node.id ? "" : node.id });
  return button(
    `${place} pick ${node.id}`,
    { className: "pick", ariaPressed: String(state.pass === node.id), onclick },
    swatch(node.colour),
    nameOf(node.path, title),
  );
}

/**
 * @param {Line} line
 * @param {string} place
 */
export function treeCell({ node, depth }, place, title = node.title) {
  const open = isOpen(node);
  const fold = node.entry
    ? element("span", { className: "fold" })
    : button(`${place} fold ${node.id}`, {
        className: "fold",
        ariaExpanded: String(open),
        ariaLabel: `Fold ${node.path}`,
        disabled: state.find !== "",
        onclick: () => go({ fold: open ? [...state.fold, node.id] : state.fold.filter(id => id !== node.id) }),
      });
  const cell = element("div", { className: "tree" }, fold, passButton(node, place, title));
  cell.style.paddingLeft = `${INDENT_PX * depth}px`;
  return cell;
}

/**
 * @param {string} label
 * @param {Line} pass
 */
export function partCell(label, pass) {
  const cell = element("div", { className: "tree quiet" }, nameOf(label));
  cell.style.paddingLeft = `${INDENT_PX * pass.depth + 50}px`;
  return cell;
}
