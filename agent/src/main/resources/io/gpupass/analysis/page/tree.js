// The tree that the names' paths form, and its colours. A node is a pass, whose id is its name, or a group of at least
// two passes, whose id is their shared path followed by a star.

const tree = (() => {
  const MAX_TITLE_CHARS = 32;
  const HUES = [[217, 85, 62], [30, 88, 58], [160, 55, 46], [268, 66, 68], [47, 80, 54], [191, 70, 53],
    [334, 72, 68], [80, 48, 50], [12, 50, 56], [240, 48, 66], [125, 34, 56], [300, 36, 56]];
  const SHADES = [0, 11, -10, 19, -17, 5, -5];
  const nodes = new Map(), oneOffs = new Set(run.report.oneOffs.map(row => row.label));
  const usualMs = entry => (oneOffs.has(entry.label) ? 0 : entry.exclusiveMs);

  // A pass may itself be named like a group. The group then takes another star.
  const labels = new Set(run.report.entries.map(entry => entry.label));
  const groupId = path => (labels.has(`${path}*`) ? groupId(`${path}*`) : `${path}*`);

  function sharedPath(entries) {
    let path = entries[0].label;
    for (const { label } of entries) while (!label.startsWith(path)) path = path.slice(0, -1);
    return path.slice(0, path.lastIndexOf("/") + 1);
  }

  function childrenOf(entries, parent, start) {
    const branches = new Map();
    for (const entry of entries) {
      const key = entry.label.slice(0, entry.label.indexOf("/", start) + 1) || entry;
      if (!branches.has(key)) branches.set(key, []);
      branches.get(key).push(entry);
    }
    return [...branches.values()].map(members => {
      const isGroup = members.length > 1, path = isGroup ? sharedPath(members) : members[0].label;
      const rest = path.slice(start), short = shortOf(path);
      const node = {
        id: isGroup ? groupId(path) : path, path, parent, entry: isGroup ? null : members[0],
        title: rest && rest.length <= Math.max(MAX_TITLE_CHARS, short.length) ? rest : short,
        labels: members.map(member => member.label), usualMs: sum(members, usualMs),
      };
      node.children = isGroup ? childrenOf(members, node, path.length) : [];
      nodes.set(node.id, node);
      return node;
    }).sort((a, b) => b.usualMs - a.usualMs);
  }

  const top = childrenOf(run.report.entries, null, 0);

  // Each hue goes to a branch. The costliest branches are split while there are hues left, or while one has half the time.
  let branches = top;
  for (;;) {
    const split = branches.find(node => node.children.length > 0
      && (branches.length + node.children.length - 1 <= HUES.length || node.usualMs > sum(top, one => one.usualMs) / 2));
    if (!split) break;
    branches = branches.flatMap(node => (node === split ? node.children : node)).sort((a, b) => b.usualMs - a.usualMs);
  }

  const leaves = [];
  function paint(node, rank, firstLeaf) {
    const [hue, saturation, light] = HUES[rank % HUES.length];
    const shade = SHADES[(leaves.length - firstLeaf + Math.floor(rank / HUES.length)) % SHADES.length];
    node.colour = `hsl(${hue} ${saturation}% ${light + shade}%)`;
    if (node.entry) node.layer = leaves.push(node) - 1;
    for (const child of node.children) paint(child, rank, firstLeaf);
  }
  branches.forEach((node, rank) => paint(node, rank, leaves.length));

  /** Returns the nodes to show, with their depth and the labels in them that are kept. */
  function unfold(keep, order, isOpen, from = top, depth = 0) {
    return from.map(node => ({ node, depth, labels: node.labels.filter(keep) })).filter(line => line.labels.length > 0)
      .map(line => ({ ...line, ...order.valuesOf(line) })).sort(order.compare)
      .flatMap(line => [line, ...(!line.node.entry && isOpen(line.node) ? unfold(keep, order, isOpen, line.node.children, depth + 1) : [])]);
  }

  return { nodes, oneOffs, leaves, branches, unfold, hues: HUES.length };
})();

/** The start of a row in the timeline or the table: a button that folds, and one that picks. */
function treeCell({ node, depth }, place, open, title = node.title) {
  const fold = node.entry ? element("span", { className: "fold" }) : button(`${place} fold ${node.id}`, {
    className: "fold", ariaExpanded: String(open), ariaLabel: `Fold ${node.path}`, disabled: state.find !== "",
    onclick: () => go({ fold: open ? [...state.fold, node.id] : state.fold.filter(id => id !== node.id) }),
  });
  const cell = element("div", { className: "tree" }, fold, passButton(node, place, title));
  cell.style.paddingLeft = `${14 * depth}px`;
  return cell;
}

function passButton(node, place, title = shortOf(node.path)) {
  const onclick = () => go({ pass: state.pass === node.id ? "" : node.id });
  return button(`${place} pick ${node.id}`, { className: "pick", ariaPressed: String(state.pass === node.id), onclick },
    swatch(node.colour ?? "var(--line)"), nameOf(node.path, title));
}

function foldsWithout(id) {
  const above = [];
  for (let node = tree.nodes.get(id)?.parent; node; node = node.parent) above.push(node.id);
  return state.fold.filter(folded => !above.includes(folded));
}

const isOpen = node => state.find !== "" || !state.fold.includes(node.id);
