// The sections that only some pages have. Each covers the whole recording, whatever the zoom.

/** Fills a table whose first column is a pass. A cell is a text, or a node. */
function fillTable(id, heads, rows) {
  const name = label => (tree.nodes.has(label) ? passButton(tree.nodes.get(label), id) : nameOf(label));
  const cells = (tag, [first, ...rest]) => [element(tag, { className: "text" }, first), ...rest.map(cell => element(tag, {}, cell))];
  const body = element("tbody");
  for (const [label, ...rest] of rows) {
    body.append(element("tr", { className: view.picked.has(label) ? "picked" : "" }, ...cells("td", [element("div", { className: "tree" }, name(label)), ...rest])));
  }
  byId(id).replaceChildren(element("thead", {}, element("tr", {}, ...cells("th", heads))), body);
}

const verdictOf = change => element("span", { className: { SLOWER: "slower", faster: "faster" }[change.verdict] ?? "quiet" }, change.verdict);

function showBase() {
  byId("base").hidden = !run.base;
  if (!run.base) return;
  const { file, rows, busyRows, conclusions, warnings } = run.base;
  const optional = (value, format) => (value === undefined ? "" : format(value));
  const growthMs = change => (change.newMs ?? 0) - (change.baseMs ?? 0);
  const isSlower = change => change.verdict === "SLOWER";
  const worstFirst = [...rows].sort((a, b) => isSlower(b) - isSlower(a) || Math.abs(growthMs(b)) - Math.abs(growthMs(a)));
  byId("base-title").textContent = `Against ${file}`;
  byId("base-words").replaceChildren(...conclusions.map(line => element("li", {}, line)),
    ...warnings.map(line => element("li", { className: "quiet" }, `Warning: ${line}.`)));
  fillTable("changes", ["Pass", "Base ms", "New ms", "Change", "Noise", "Verdict"], [...worstFirst, ...busyRows].map(change => [
    change.label, optional(change.baseMs, ms), optional(change.newMs, ms), optional(change.fraction, signed),
    optional(change.noise, noise => `\u00b1${percent(noise)}`), verdictOf(change),
  ]));
}

function showApart() {
  const { oneOffs, setAside, setAsideUntimed, busyMs } = run.report;
  const cells = row => [row.label, ms(row.totalMs), count(row.passes), row.kind];
  const share = row => percent(tree.nodes.get(row.label).entry.exclusiveMs / (busyMs || 1));
  byId("one-off").hidden = oneOffs.length === 0;
  fillTable("one-off-passes", ["Pass", "ms in all", "Passes", "Kind", "Of busy"], oneOffs.map(row => [...cells(row), share(row)]));
  byId("loading").hidden = setAside.length + setAsideUntimed === 0;
  byId("untimed").textContent = setAsideUntimed > 0 ? `Not timed: ${count(setAsideUntimed)}.` : "";
  byId("loading-passes").hidden = setAside.length === 0;
  fillTable("loading-passes", ["Pass", "ms in all", "Passes", "Kind"], setAside.map(cells));
}

/** The flame graph is a page of its own, which measures its width once as it loads. */
const flame = (() => {
  const frame = byId("flame");
  let loadedWidth = 0;

  function follow() {
    frame.contentWindow.follow?.(document.documentElement.dataset.theme === "dark", view.picked);
  }

  function fit() {
    if (loadedWidth !== 0 && loadedWidth !== frame.clientWidth) frame.contentWindow.location.reload();
  }

  byId("draws").hidden = !run.flame;
  if (run.flame) {
    frame.srcdoc = run.flame;
    frame.onload = () => {
      loadedWidth = frame.clientWidth;
      follow();
      frame.style.height = `${frame.contentDocument.body.offsetHeight}px`;
    };
    addEventListener("resize", fit);
  }
  return { follow: () => run.flame && follow() };
})();
