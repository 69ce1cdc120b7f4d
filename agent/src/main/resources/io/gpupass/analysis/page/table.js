// The sortable table of the zoomed frames' passes. A column for which no pass has a value is left out.

const table = (() => {
  const perFrame = total => (total === undefined ? undefined : total / view.report.frames);
  const text = (key, title, value) => ({ key, title, value });
  const total = (key, title, value, format = ms) => ({ key, title, value: entry => perFrame(value(entry)), format, adds: true });
  const rank = (key, title) => ({ key, title, value: entry => entry[`${key}Ms`], format: ms });
  const counter = (key, title, i) => total(key, title, entry => entry.statistics?.[COUNTERS[i]], count);
  const changes = new Map(run.base?.rows.map(change => [change.label, change]));
  const changeOf = entry => (view.whole && entry.kind ? changes.get(entry.label) : undefined);
  const COLUMNS = [
    text("name", "Pass", entry => entry.label),
    total("mean", "Mean", entry => entry.totalMs),
    { key: "change", title: "Change", value: entry => changeOf(entry)?.fraction, format: signed },
    total("exclusive", "Exclusive", entry => entry.exclusiveMs),
    total("share", "Of busy", entry => entry.exclusiveMs, time => percent(time / (perFrame(view.report.busyMs) || 1))),
    total("passes", "Passes", entry => entry.passes, n => (n < 0.1 ? n.toPrecision(1) : n.toFixed(1))),
    rank("p50", "p50"), rank("p95", "p95"), rank("p99", "p99"), rank("max", "Max"),
    text("site", "Call site", entry => entry.callSite?.replace(/.*\((.*)\)$/, "$1") || undefined),
    text("kind", "Kind", entry => entry.kind),
    total("workgroups", "Workgroups", entry => entry.workgroups || undefined, count),
    counter("vertices", "Vertices", 0), counter("clipperIn", "Clipper in", 1), counter("clipperOut", "Clipper out", 2),
    counter("fragments", "Fragments", 3), counter("compute", "Compute", 4),
  ];

  const valuesIn = (column, labels) => labels.map(label => column.value(view.entries.get(label))).filter(value => value !== undefined);

  /** A group shows the sum of its passes, in the columns where a sum means something. */
  function valueOf(column, { node, labels }) {
    if (node.entry) return column.value(view.entries.get(node.id));
    const values = column.adds ? valuesIn(column, labels) : [];
    return values.length > 0 ? sum(values, value => value) : undefined;
  }

  /** In the other columns of numbers, a group stands where the greatest of its passes would. */
  function orderBy(column, descending) {
    const collator = new Intl.Collator("en", { numeric: true });
    const keyOf = line => valueOf(column, line)
      ?? (column.format ? most(valuesIn(column, line.labels), value => value) ?? -Number.MAX_VALUE : valuesIn(column, line.labels).sort(collator.compare)[0] ?? "");
    return {
      valuesOf: line => ({ key: keyOf(line) }),
      compare: (a, b) => (descending ? -1 : 1) * (column.format ? a.key - b.key : collator.compare(a.key, b.key)),
    };
  }

  function row(columns, className, name, valueIn, entry) {
    return element("tr", { className }, element("td", { className: "text" }, name), ...columns.slice(1).map(column => {
      const value = valueIn(column), cell = element("td", { className: column.format ? "" : `text ${column.key}` });
      if (value !== undefined) cell.append((column.format ?? String)(value));
      if (column.key === "site") cell.title = entry?.callSite ?? "";
      if (column.key === "change" && entry && changeOf(entry)) cell.append(" ", verdictOf(changeOf(entry)));
      return cell;
    }));
  }

  function rowsOf(line, columns) {
    const { node, labels } = line, entry = node.entry && view.entries.get(node.id), open = !entry && isOpen(node);
    const picked = labels.every(label => view.picked.has(label)) || (!open && labels.includes(state.pass));
    const name = treeCell(line, "table", open, state.flat ? shortOf(node.path) : node.title);
    return [
      row(columns, `${entry ? "pass" : "group"}${picked ? " picked" : ""}`, name, column => valueOf(column, line), entry),
      ...(entry?.parts ?? []).map(part => row(columns, "part", partCell(part.label, line.depth), column => column.value(part))),
    ];
  }

  function show() {
    const columns = COLUMNS.filter((column, i) => i < 2 || view.report.entries.some(entry => column.value(entry) !== undefined));
    const sort = columns.some(column => column.key === state.sort.replace(/^-/, "")) ? state.sort : DEFAULTS.sort;
    const sorted = columns.find(column => column.key === sort.replace(/^-/, "")), descending = sort.startsWith("-");
    const heads = columns.map(column => {
      const next = (column === sorted ? !descending : column.format) ? `-${column.key}` : column.key;
      return element("th", { className: column.format ? "" : "text", ariaSort: column !== sorted ? null : descending ? "descending" : "ascending" },
        button(`sort ${column.key}`, { onclick: () => go({ sort: next }) }, column.title));
    });
    const body = element("tbody");
    const lines = tree.unfold(isListed, orderBy(sorted, descending), isOpen, state.flat ? tree.leaves : undefined);
    for (const line of lines) body.append(...rowsOf(line, columns));
    byId("passes").replaceChildren(element("thead", {}, element("tr", {}, ...heads)), body);
    byId("table-scope").textContent = lines.length === 0 && state.find ? `No pass of ${view.scope} matches the search.`
      : `Per frame, over ${view.scope}. Times in ms. Click a column to sort.`;
  }

  return { show };
})();
