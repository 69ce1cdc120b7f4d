// Frame time over the run, stacked by exclusive time so that overlapping passes add up to the GPU's busy time.

function createChart(onPick) {
  const MAX_COLUMNS = 400;
  const HEIGHT = 280;
  const WALL = layers.length;
  const hidden = new Set();
  const style = name => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
  const weight = frame => (frame.hitch ? 1e9 : 0) + Math.max(frame.frameMs, frame.busyMs);
  let from = 0, to = frames.all.length, columns = [], top = 1, selected = 0, dragged = false;

  // A column stands for several frames, and shows the worst: a hitch is never averaged away.
  function makeColumns() {
    const width = Math.ceil((to - from) / MAX_COLUMNS);
    columns = [];
    for (let first = from; first < to; first += width) {
      const end = Math.min(to, first + width);
      let index = first;
      for (let i = first; i < end; i++) if (weight(frames.all[i]) > weight(frames.all[index])) index = i;
      columns.push({ first, end, index, frame: frames.all[index], times: frames.layersOf(frames.all[index]) });
    }
    byId("range").textContent = `Frames ${count(frames.all[from].number)} to ${count(frames.all[to - 1].number)}`
      + (width > 1 ? `, the slowest of every ${count(width)}` : "") + ". Drag to zoom, click a frame to see its passes.";
    byId("reset").disabled = to - from === frames.all.length;
  }

  function data() {
    const sums = columns.map(() => 0);
    const stack = layers.map((_, layer) => columns.map((column, i) => (sums[i] += hidden.has(layer) ? 0 : column.times[layer])));
    const wall = columns.map(column => (hidden.has(WALL) ? null : column.frame.frameMs));
    const heights = sums.map((sum, i) => Math.max(sum, wall[i])).sort((a, b) => a - b);
    const usual = heights[Math.floor(heights.length * 0.9)];
    top = 1.12 * Math.min(heights.at(-1), byId("peaks").checked ? Infinity : 2 * usual) || 1;
    return [columns.map((_, i) => i), ...stack.reverse(), wall];
  }

  function drawMarks(u) {
    const { ctx, bbox } = u, unit = uPlot.pxRatio;
    ctx.save();
    ctx.font = `${11 * unit}px system-ui, sans-serif`;
    ctx.textAlign = "left";
    ctx.textBaseline = "middle";
    let drawn = 0;
    const marked = columns.flatMap((column, i) => (column.frame.hitch ? [u.valToPos(i, "x", true)] : []));
    columns.forEach((column, i) => {
      const x = u.valToPos(i, "x", true), y = bbox.top - 8 * unit;
      if (selected >= column.first && selected < column.end) {
        ctx.fillStyle = style("--text");
        ctx.fillRect(x - unit / 2, bbox.top, unit, bbox.height);
      }
      if (!column.frame.hitch) return;
      ctx.fillStyle = style("--alert");
      ctx.fill(new Path2D(`M${x} ${y + 5 * unit}l${-5 * unit} ${-9 * unit}h${10 * unit}z`));
      const room = (marked[++drawn] ?? ctx.canvas.width) - x - 14 * unit, { cause } = column.frame.hitch;
      ctx.fillText([cause, cause.split(" ")[0]].find(text => ctx.measureText(text).width < room) ?? "", x + 8 * unit, y);
    });
    ctx.restore();
  }

  function showTip(u) {
    const column = columns[u.cursor.idx], tip = byId("tip");
    tip.hidden = !column || u.cursor.left < 0;
    if (tip.hidden) return;
    const { frame } = column;
    tip.replaceChildren(
      element("b", {}, `Frame ${count(frame.number)}: ${ms(frame.frameMs)} ms`),
      element("div", { className: "alert" }, frame.hitch ? `Hitch: ${causeOf(frame.hitch)}` : ""),
      ...layers.flatMap((layer, i) => (column.times[i] > 0
        ? [element("div", {}, swatch(layer.colour), nameOf(layer.label), `${ms(column.times[i])} ms`)] : [])));
    const plot = u.over.getBoundingClientRect(), x = plot.left + u.cursor.left;
    tip.style.left = `${x + 16 + tip.offsetWidth > innerWidth ? x - 16 - tip.offsetWidth : x + 16}px`;
    tip.style.top = `${plot.top + 8}px`;
  }

  function zoomToSelection(u) {
    if (u.select.width === 0) return;
    dragged = true;
    const first = columns[u.posToIdx(u.select.left)].first, end = columns[u.posToIdx(u.select.left + u.select.width)].end;
    u.setSelect({ left: 0, width: 0 }, false);
    show(first, end);
  }

  makeColumns();
  const axis = { stroke: () => style("--quiet"), grid: { stroke: () => style("--line"), width: 1 }, ticks: { show: false } };
  const bars = uPlot.paths.bars({ size: [1, Infinity] });
  const plot = new uPlot({
    width: byId("chart").clientWidth,
    height: HEIGHT,
    padding: [18, 16, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { setScale: false, dist: 4 }, bind: { dblclick: () => null } },
    scales: { x: { time: false, range: () => [-0.5, columns.length - 0.5] }, y: { range: () => [0, top] } },
    axes: [
      { ...axis, size: 28, space: 90, grid: { show: false }, incrs: [1, 2, 5, 10, 20, 50, 100, 200],
        values: (_, ticks) => ticks.map(i => (columns[i] ? count(frames.all[columns[i].first].number) : "")) },
      { ...axis, size: 68, values: (_, ticks) => ticks.map(t => `${t} ms`) },
    ],
    series: [
      {},
      ...[...layers].reverse().map(layer => ({ fill: layer.colour, width: 0, paths: bars, points: { show: false } })),
      { stroke: () => style("--quiet"), width: 1, points: { show: false } },
    ],
    hooks: { draw: [drawMarks], setCursor: [showTip], setSelect: [zoomToSelection] },
  }, data(), byId("chart"));

  function show(first, end) {
    [from, to] = [first, end];
    makeColumns();
    plot.setData(data());
  }

  plot.over.addEventListener("mousedown", () => (dragged = false));
  plot.over.addEventListener("click", event => {
    if (!dragged) onPick(columns[plot.posToIdx(event.clientX - plot.over.getBoundingClientRect().left)].index);
  });
  plot.over.addEventListener("dblclick", () => show(0, frames.all.length));
  byId("reset").onclick = () => show(0, frames.all.length);
  byId("peaks").onchange = () => plot.setData(data());
  addEventListener("resize", () => plot.setSize({ width: byId("chart").clientWidth, height: HEIGHT }));

  byId("legend").append(...[...layers, { label: "frame, by the wall clock", colour: "var(--quiet)" }].map((layer, i) => {
    const button = element("button", { type: "button", ariaPressed: "true" }, swatch(layer.colour), nameOf(layer.label));
    if (i === WALL) button.firstChild.style.height = "2px";
    button.onclick = () => {
      if (!hidden.delete(i)) hidden.add(i);
      button.ariaPressed = String(!hidden.has(i));
      plot.setData(data());
    };
    return button;
  }));

  return {
    redraw: () => plot.redraw(false, true),
    mark(index) {
      selected = index;
      if (index >= from && index < to) return plot.redraw(false);
      const first = Math.max(0, Math.min(frames.all.length - (to - from), index - ((to - from) >> 1)));
      show(first, first + to - from);
    },
  };
}
