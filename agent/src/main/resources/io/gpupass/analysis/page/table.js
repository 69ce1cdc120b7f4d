// The sortable table of passes. A column for which no pass has a value is left out.

function createTable() {
  const { entries, frames: frameCount, busyMs } = run.report;
  const perFrame = total => (total === undefined ? undefined : total / frameCount);
  const time = (title, value) => ({ title, value, format: ms });
  const counter = (title, key) => ({ title, value: entry => perFrame(entry.statistics?.[key]), format: count });
  const columns = [
    { title: "Pass", value: entry => entry.label },
    { title: "Kind", value: entry => entry.kind },
    time("Mean", entry => perFrame(entry.totalMs)),
    time("Exclusive", entry => perFrame(entry.exclusiveMs)),
    { title: "Of busy", value: entry => (entry.exclusiveMs === undefined ? undefined : entry.exclusiveMs / (busyMs || 1)),
      format: share => `${(100 * share).toFixed(1)}%` },
    { title: "Passes", value: entry => perFrame(entry.passes), format: n => (n < 0.1 ? n.toPrecision(1) : n.toFixed(1)) },
    time("p50", entry => entry.p50Ms),
    time("p95", entry => entry.p95Ms),
    time("p99", entry => entry.p99Ms),
    time("Max", entry => entry.maxMs),
    { title: "Workgroups", value: entry => perFrame(entry.workgroups) || undefined, format: count },
    counter("Vertices", "vertexInvocations"),
    counter("Clipper in", "clipperInvocations"),
    counter("Clipper out", "clipperPrimitives"),
    counter("Fragments", "fragmentInvocations"),
    counter("Compute", "computeInvocations"),
    { title: "Call site", value: entry => entry.callSite?.replace(/.*\((.*)\)$/, "$1") || undefined },
  ].filter(column => entries.some(entry => column.value(entry) !== undefined));

  function row(entry, part) {
    const cells = columns.map(column => {
      const value = column.value(entry);
      return element("td", { className: column.format ? "" : "text" }, value === undefined ? "" : (column.format ?? String)(value));
    });
    Object.assign(cells[0], { className: "text name", title: [entry.label, entry.callSite].filter(Boolean).join("\n") });
    if (!part) cells[0].prepend(swatch(colourOf(entry.label)));
    return element("tr", { className: part ? "part" : "pass" }, ...cells);
  }

  const groups = entries.map(entry => ({ entry, rows: [row(entry, false), ...entry.parts.map(part => row(part, true))] }));
  const body = element("tbody");
  const heads = columns.map(column => element("th", { className: column.format ? "" : "text" },
    element("button", { type: "button", onclick: () => sortBy(column) }, column.title)));

  function sortBy(column) {
    const head = heads[columns.indexOf(column)];
    const ascending = head.ariaSort ? head.ariaSort === "descending" : !column.format;
    const order = column.format
      ? (a, b) => (column.value(a) ?? -1) - (column.value(b) ?? -1)
      : (a, b) => (column.value(a) ?? "").localeCompare(column.value(b) ?? "", "en", { numeric: true });
    groups.sort((a, b) => (ascending ? 1 : -1) * order(a.entry, b.entry));
    for (const other of heads) other.ariaSort = null;
    head.ariaSort = ascending ? "ascending" : "descending";
    for (const group of groups) body.append(...group.rows);
  }

  byId("passes").append(element("thead", {}, element("tr", {}, ...heads)), body);
  sortBy(columns.find(column => column.title === "Mean"));
}
