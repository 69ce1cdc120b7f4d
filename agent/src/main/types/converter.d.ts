// The global names of the page that async-profiler's converter writes, as far as flame.js uses them.

interface Box {
  left: number;
  width: number;
  title: string;
  color: string;
  /** The tooltip's text after the box's time. In a difference it holds the change, such as `, +120`. */
  details: string;
}

declare global {
  /** The boxes of each level from left to right. The first level holds the one box for the whole frame. */
  const levels: Box[][];
  /** The box that is zoomed to. */
  const root: Box;
  /** The largest change in a difference, or -1 if the graph shows one run. */
  const maxdiff: number;
  const canvas: HTMLCanvasElement;
  function render(root: Box): void;
  /** Returns a box's width as text for its tooltip. */
  var samples: (width: number) => string;

  interface Window {
    /** flame.js adds this for the report, which shows the graph in an iframe. */
    follow?: (dark: boolean, pickedPaths: string[][]) => void;
  }
}

export type { Box };
