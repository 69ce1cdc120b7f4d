// Reads what PageFrames wrote. A row stands for one frame or, in a long run, for several. Its passes are decoded only
// when they are needed.

const COUNTERS = ["vertexInvocations", "clipperInvocations", "clipperPrimitives", "fragmentInvocations", "computeInvocations"];

const frames = (() => {
  const PART = 1, WORKGROUPS = 2, STATISTICS = 4, FLAG_BITS = 3;
  const bytes = atob(byId("frames").textContent);
  let at = 0;

  function unsigned() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = bytes.charCodeAt(at++);
      value += (byte & 127) * scale;
      if (!(byte & 128)) return value;
    }
  }

  const millis = () => unsigned() / 1e6;

  function skipBlock() {
    const length = unsigned();
    return { from: at, to: (at += length) };
  }

  function readBlock(block, readItem) {
    const items = [];
    for (at = block.from; at < block.to;) items.push(readItem());
    return items;
  }

  const readTimes = () => ({
    frameMs: millis(), spanMs: millis(), busyMs: millis(), activeMs: millis(),
    blockedMs: millis(), presentMs: millis(), otherBlockedMs: millis(), droppedPasses: unsigned(),
  });

  function readPass(summed) {
    const label = run.names[unsigned()], flags = unsigned(), startOrMaxMs = millis(), totalMs = millis();
    return {
      label, part: (flags & PART) !== 0, ms: totalMs, exclusiveMs: totalMs - millis(),
      queue: summed ? 0 : flags >> FLAG_BITS, startMs: summed ? 0 : startOrMaxMs,
      passes: summed ? flags >> FLAG_BITS : 1, maxMs: summed ? startOrMaxMs : 0,
      workgroups: flags & WORKGROUPS ? unsigned() : 0, counters: flags & STATISTICS ? COUNTERS.map(unsigned) : null,
    };
  }

  const rows = [];
  while (at < bytes.length) {
    const number = unsigned(), times = readTimes(), passes = skipBlock(), covered = unsigned();
    rows.push(covered === 1
      ? { number, times, passes, covered, first: number, last: number, totals: times, sums: null, walls: null }
      : { number, times, passes, covered, first: unsigned(), last: unsigned(), totals: readTimes(), sums: skipBlock(), walls: skipBlock() });
  }

  /** Returns the index of the first row that ends at or after this frame, or the number of rows if there is none. */
  function indexOf(number) {
    let low = 0, high = rows.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (rows[middle].last < number) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  const passesOf = row => readBlock(row.passes, () => readPass(false));
  return {
    rows, indexOf, passesOf,
    sumsOf: row => (row.sums ? readBlock(row.sums, () => readPass(true)) : passesOf(row)),
    wallTimesOf: row => (row.walls ? readBlock(row.walls, millis) : [row.times.frameMs]),
  };
})();
