// The tree that the passes' names form, and its colours. A node is a pass, whose id is its name, or a group of at least
// two passes, whose id is their shared path followed by a star.

/** @import { Entry } from "#page/run.js" */
import { shortOf } from "#page/format.js";
import { getOrCreate, required, sum } from "#page/lists.js";
import { run } from "#page/run.js";

/**
 * @typedef {object} TreeNode
 * @property {string} id
 * @property {string} path
 * @property {string} title What the tree shows: the path after its parent's, or its short name.
 * @property {TreeNode | null} parent
 * @property {TreeNode[]} children
 * @property {Entry | null} entry The pass's totals over the whole run, or null for a group.
 * @property {string[]} labels The names of all passes in the node.
 * @property {number} usualMs Their exclusive time, without one-off passes.
 * @property {string} colour
 * @property {number} layer A pass's place in the chart's stack, counted from the bottom.
 */

/** @typedef {{node: TreeNode, depth: number, labels: string[]}} Line A node as it is listed, with the passes kept in it. */

const MAX_TITLE_CHARS = 32;
export const HUES = [
  [217, 85, 62],
  [30, 88, 58],
  [160, 55, 46],
  [268, 66, 68],
  [47, 80, 54],
  [191, 70, 53],
  [334, 72, 68],
  [80, 48, 50],
  [12, 50, 56],
  [240, 48, 66],
  [125, 34, 56],
  [300, 36, 56],
];
const SHADES = [0, 11, -10, 19, -17, 5, -5];

/** @type {Map<string, TreeNode>} */
export const nodes = new Map();
export const oneOffs = new Set(run.report.oneOffs.map(row => row.label));

/** Maps each pass's name to its pieces, such as `frame/`, `shadows/` and `sun`. */
export const pieces = new Map(run.paths.map(path => [path.join(""), path]));

/**
 * A pass may itself be named like a group. The group then takes another star.
 * @type {(path: string) => string}
 */
const groupId = path => (pieces.has(`${path}*`) ? groupId(`${path}*`) : `${path}*`);

/**
 * Returns the path of the pass's group at this depth, if it has one. Only a slash makes a group in the tree.
 * @param {Entry} entry
 * @param {number} depth
 */
function groupOf(entry, depth) {
  const path = required(pieces, entry.label);
  return depth < path.length - 1 && path[depth].endsWith("/") ? path.slice(0, depth + 1).join("") : undefined;
}

/** @type {(entries: Entry[], parent: TreeNode | null, depth: number) => TreeNode[]} */
const childrenOf = (entries, parent, depth) => {
  /** @type {Map<string | Entry, Entry[]>} */
  const groups = new Map();
  for (const entry of entries) getOrCreate(groups, groupOf(entry, depth) ?? entry, () => []).push(entry);
  return [...groups.values()].map(members => addNode(members, parent, depth)).sort((a, b) => b.usualMs - a.usualMs);
};

/** @type {(members: Entry[], parent: TreeNode | null, depth: number) => TreeNode} */
const addNode = (members, parent, depth) => {
  const [first] = members;
  const isGroup = members.length > 1;
  // A group whose only child is another group is shown as one node, with the longer path.
  const inner = groupOf(first, depth + 1);
  if (isGroup && inner && members.every(member => groupOf(member, depth + 1) === inner))
    return addNode(members, parent, depth + 1);

  const path = (isGroup && groupOf(first, depth)) || first.label;
  const rest = path.slice(parent?.path.length);
  const short = shortOf(path);
  /** @type {TreeNode} */
  const node = {
    id: isGroup ? groupId(path) : path,
    path,
    parent,
    children: [],
    entry: isGroup ? null : first,
    title: rest && rest.length <= Math.max(MAX_TITLE_CHARS, short.length) ? rest : short,
    labels: members.map(member => member.label),
    usualMs: sum(members, member => (oneOffs.has(member.label) ? 0 : member.exclusiveMs)),
    colour: "var(--line)",
    layer: 0,
  };
  if (isGroup) node.children = childrenOf(members, node, depth + 1);
  nodes.set(node.id, node);
  return node;
};

export const top = childrenOf(run.report.entries, null, 0);

/** Splits the costliest group into its children while there are hues left for them, or while it has half the time. */
function chooseBranches() {
  const halfMs = sum(top, node => node.usualMs) / 2;
  for (let chosen = top; ; ) {
    const split = chosen.find(
      node =>
        node.children.length > 0 && (chosen.length + node.children.length - 1 <= HUES.length || node.usualMs > halfMs),
    );
    if (!split) return chosen;
    chosen = chosen.flatMap(node => (node === split ? node.children : node)).sort((a, b) => b.usualMs - a.usualMs);
  }
}

/** The nodes that have a hue each. The passes in one of them differ in shade. */
export const branches = chooseBranches();

/** @type {TreeNode[]} */
export const leaves = [];

/** @type {(node: TreeNode, rank: number, firstLeaf: number) => void} */
const paint = (node, rank, firstLeaf) => {
  const [hue, saturation, light] = HUES[rank % HUES.length];
  const shade = SHADES[(leaves.length - firstLeaf + Math.floor(rank / HUES.length)) % SHADES.length];
  node.colour = `hsl(${hue} ${saturation}% ${light + shade}%)`;
  if (node.entry) node.layer = leaves.push(node) - 1;
  for (const child of node.children) paint(child, rank, firstLeaf);
};
for (const [rank, node] of branches.entries()) paint(node, rank, leaves.length);

/** @param {string} id */
export const nodeOf = id => required(nodes, id);
