// Frame time over the run, stacked by exclusive time so that overlapping passes add up to the GPU's busy time.

const chart = (() => {
  const MAX_COLUMNS = 400;
  const HEIGHT = 270;
  const style = name => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
  const weight = ({ number, times }) => (hitches.at(number) ? 1e9 : 0) + Math.max(times.frameMs, times.busyMs);
  let columns = [], top = 1, plot;

  /** Returns a row's passes from the bottom of the stack up. Those that are picked come first, where their times are easy to read. */
  function bandsOf(row) {
    const times = new Map();
    for (const pass of frames.passesOf(row)) {
      if (!pass.part && view.found.has(pass.label)) times.set(pass.label, (times.get(pass.label) ?? 0) + pass.exclusiveMs);
    }
    return [...times].map(([label, time]) => ({ node: tree.nodes.get(label), ms: time, picked: view.picked.has(label) }))
      .sort((a, b) => b.picked - a.picked || a.node.layer - b.node.layer);
  }

  // A column stands for several frames, and shows the worst: a hitch is never averaged away.
  function makeColumns() {
    const width = Math.ceil((view.end - view.first) / MAX_COLUMNS);
    columns = [];
    for (let first = view.first; first < view.end; first += width) {
      const end = Math.min(view.end, first + width), rows = frames.rows.slice(first, end), row = most(rows, weight);
      columns.push({ first, end, row, bands: bandsOf(row), dropped: rows.some(one => one.totals.droppedPasses > 0) });
    }
    const covered = width * run.stride;
    byId("range").textContent = `Frames ${count(frames.rows[view.first].first)} to ${count(frames.rows[view.end - 1].last)}`
      + (covered > 1 ? `, the slowest of every ${count(covered)}` : "") + ". Drag to zoom, click a frame to see its passes.";
    // During a search the scale fits the passes that were found, however small they are.
    const heights = columns.map(({ row, bands }) => Math.max(sum(bands, band => band.ms), state.find ? 0 : row.times.frameMs)).sort((a, b) => a - b);
    top = 1.12 * Math.min(heights.at(-1), state.peaks ? Infinity : 2 * heights[Math.floor(heights.length * 0.9)] || Infinity) || 1;
  }

  const leftOf = (u, i) => Math.round(u.valToPos(i - 0.5, "x", true));

  function drawBands(u) {
    const { ctx, bbox } = u;
    ctx.save();
    columns.forEach((column, i) => {
      const left = leftOf(u, i), width = leftOf(u, i + 1) - left;
      let height = 0, bottom = bbox.top + bbox.height;
      for (const band of column.bands) {
        height += band.ms;
        let y = Math.round(u.valToPos(height, "y", true));
        if (band === column.bands[0] && band.picked) y = Math.min(y, bottom - 2 * uPlot.pxRatio);
        y = Math.max(y, bbox.top);
        if (y >= bottom) continue;
        ctx.globalAlpha = state.pass && !band.picked ? 0.22 : 1;
        ctx.fillStyle = band.node.colour;
        ctx.fillRect(left, y, width, bottom - y);
        bottom = y;
      }
    });
    ctx.restore();
  }

  function drawMarks(u) {
    const { ctx, bbox } = u, unit = uPlot.pxRatio, [text, alert] = ["--text", "--alert"].map(style);
    ctx.save();
    ctx.font = `${11 * unit}px system-ui, sans-serif`;
    ctx.textAlign = "left";
    ctx.textBaseline = "middle";
    let drawn = 0;
    const marked = columns.flatMap((column, i) => (hitches.at(column.row.number) ? [u.valToPos(i, "x", true)] : []));
    columns.forEach((column, i) => {
      const x = u.valToPos(i, "x", true), y = bbox.top - 8 * unit, hitch = hitches.at(column.row.number);
      ctx.fillStyle = text;
      if (view.index >= column.first && view.index < column.end) {
        ctx.fillRect(x - unit / 2, bbox.top, unit, bbox.height);
        ctx.fill(new Path2D(`M${x} ${bbox.top + bbox.height}l${-4 * unit} ${6 * unit}h${8 * unit}z`));
      }
      ctx.fillStyle = alert;
      if (column.dropped) ctx.fillRect(leftOf(u, i), bbox.top + bbox.height + unit, leftOf(u, i + 1) - leftOf(u, i), 3 * unit);
      if (!hitch) return;
      ctx.fill(new Path2D(`M${x} ${y + 5 * unit}l${-5 * unit} ${-9 * unit}h${10 * unit}z`));
      const room = (marked[++drawn] ?? ctx.canvas.width) - x - 14 * unit;
      ctx.fillText([hitches.causeOf(hitch), hitch.cause].find(words => ctx.measureText(words).width < room) ?? "", x + 8 * unit, y);
    });
    ctx.restore();
  }

  function bandAt(column, y) {
    let height = plot.posToVal(y, "y");
    return column.bands.find(band => (height -= band.ms) < 0);
  }

  function hover(u) {
    const column = u.cursor.left >= 0 && columns[u.cursor.idx], area = u.over.getBoundingClientRect();
    byId("tip").hidden = !column;
    if (column) showTip(column, bandAt(column, u.cursor.top), area.left + u.cursor.left, area.top + 8);
  }

  let dragged = false, beforeClick = state;

  function zoomToSelection(u) {
    if (u.select.width === 0) return;
    dragged = true;
    const { first } = columns[u.posToIdx(u.select.left)], { end } = columns[u.posToIdx(u.select.left + u.select.width)];
    u.setSelect({ left: 0, width: 0 }, false);
    go(zoomTo(first, end - first));
  }

  function click(event) {
    if (dragged || event.detail > 1) return;
    const area = plot.over.getBoundingClientRect(), column = columns[plot.posToIdx(event.clientX - area.left)];
    beforeClick = { ...state, frame: frames.rows[view.index].number };
    go(event.shiftKey ? { pass: bandAt(column, event.clientY - area.top)?.node.id ?? "" } : { frame: column.row.number });
  }

  function create(data) {
    const axis = { stroke: () => style("--quiet"), grid: { stroke: () => style("--line"), width: 1 }, ticks: { show: false } };
    const line = (colour, width) => ({ stroke: () => style(colour), width, points: { show: false } });
    plot = new uPlot({
      width: byId("chart").clientWidth,
      height: HEIGHT,
      padding: [18, 16, 0, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { setScale: false, dist: 4 }, bind: { dblclick: () => null } },
      scales: { x: { time: false, range: () => [-0.5, columns.length - 0.5] }, y: { range: () => [0, top] } },
      axes: [
        { ...axis, size: 28, gap: 8, space: 90, grid: { show: false }, incrs: [1, 2, 5, 10, 20, 50, 100, 200],
          values: (_, ticks) => ticks.map(i => (columns[i] ? count(frames.rows[columns[i].first].first) : "")) },
        { ...axis, size: 64, values: (_, ticks) => ticks.map(t => `${t} ms`) },
      ],
      // The wall clock's line has a rim in the page's colour, so that it shows in front of any pass.
      series: [{}, line("--card", 2.5), line("--text", 1)],
      hooks: { drawAxes: [drawBands], draw: [drawMarks], setCursor: [hover], setSelect: [zoomToSelection] },
    }, data, byId("chart"));
    plot.over.addEventListener("mousedown", () => (dragged = false));
    plot.over.addEventListener("click", click);
    // The first half of a double click has already picked a frame, which is taken back.
    plot.over.addEventListener("dblclick", () => go({ ...beforeClick, from: null, to: null }, "replace"));
    addEventListener("resize", () => plot.setSize({ width: byId("chart").clientWidth, height: HEIGHT }));
  }

  function show() {
    makeColumns();
    const wall = columns.map(column => (state.find ? null : column.row.times.frameMs)), data = [columns.map((_, i) => i), wall, wall];
    if (plot) plot.setData(data);
    else create(data);
  }

  return { show, redraw: () => plot.redraw(false, true) };
})();
