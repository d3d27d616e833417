// Rates and queue depths over the last minute. The page keeps the history, so the server keeps none.

import { card, compact, element, tag, ticks } from "./dom.js";

const WINDOW_SECONDS = 60;
/** Over a shorter time, a rate is mostly noise. */
const SHORTEST_SECONDS = 0.5;
const [HEIGHT, LEFT, TOP, BOTTOM] = [112, 36, 8, 18];
const COLOURS = 8;

/** @typedef {{ sent?: number, received?: number, queued: number }} Figures */
/** @typedef {{ at: number, totals: Map<number, Figures>, figures: Map<number, Figures> }} Sample */

export class History {
  /** @type {Sample[]} */
  samples = [];

  /** @param {Federate[]} federates */
  add(federates) {
    const [at, previous] = [performance.now() / 1000, this.samples[this.samples.length - 1]];
    if (previous && at - previous.at < SHORTEST_SECONDS) return;
    /** @type {Sample} */
    const sample = { at, totals: new Map(), figures: new Map() };
    for (const { handle, activity, queued_messages } of federates) {
      if (!activity) continue;
      const sent = activity.updates_sent + activity.interactions_sent;
      const received = activity.reflections_received + activity.interactions_received;
      const queued = queued_messages + activity.waiting_callbacks + activity.held_messages;
      const before = previous?.totals.get(handle);
      /** @type {(total: number, earlier?: number) => number | undefined} */
      const rate = (total, earlier) =>
        earlier === undefined ? undefined : Math.max(0, total - earlier) / (at - previous.at);
      sample.totals.set(handle, { sent, received, queued });
      sample.figures.set(handle, {
        sent: rate(sent, before?.sent),
        received: rate(received, before?.received),
        queued,
      });
    }
    this.samples = [...this.samples.filter((it) => at - it.at <= WINDOW_SECONDS), sample];
  }

  /** @param {number} handle */
  latest(handle) {
    return this.samples[this.samples.length - 1]?.figures.get(handle);
  }
}

/** @param {number} handle */
export const swatchColour = (handle) => `colour${(handle - 1) % COLOURS}`;

/** @param {number} handle */
export const swatch = (handle) => tag(`i.swatch.${swatchColour(handle)}`);

/** @type {(title: string, unit: string, history: History, figure: keyof Figures, width: number) => Element} */
export function chart(title, unit, { samples }, figure, width) {
  const last = samples[samples.length - 1];
  const series = [...last.figures.keys()].map((handle) => {
    const points = samples.flatMap(({ at, figures }) => {
      const value = figures.get(handle)?.[figure];
      return value === undefined ? [] : [[last.at - at, value]];
    });
    return { handle, points, peak: Math.max(0, ...points.map(([, value]) => value)) };
  });
  const busiest = series
    .filter(({ peak }) => peak > 0)
    .sort((a, b) => b.peak - a.peak)
    .slice(0, 2 * COLOURS);
  const high = Math.max(4, busiest[0]?.peak ?? 0) * 1.1;
  /** @param {number} age */
  const x = (age) => width - 2 - (age / WINDOW_SECONDS) * (width - 2 - LEFT);
  /** @param {number} value */
  const y = (value) => TOP + (1 - value / high) * (HEIGHT - TOP - BOTTOM);

  const grid = ticks(0, high, 4).map((value) => [
    element("line.grid", { x1: LEFT, x2: width, y1: y(value), y2: y(value) }),
    element("text.tick", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, compact(value)),
  ]);
  const axis = [
    element("text.tick", { x: LEFT, y: HEIGHT - 3 }, `${WINDOW_SECONDS} s ago`),
    element("text.tick", { x: width, y: HEIGHT - 3, "text-anchor": "end" }, "now"),
  ];
  const lines = busiest.map(({ handle, points }) => {
    const steps = points.map(([age, value]) => `${x(age).toFixed(1)},${y(value).toFixed(1)}`);
    return element(`path.series.${swatchColour(handle)}`, { d: `M${steps[0]}L${steps.join(" ")}` });
  });
  const total = [...last.figures.values()].reduce((sum, figures) => sum + (figures[figure] ?? 0), 0);
  return card(
    title,
    tag("span.figure", compact(Math.round(total)), tag("span.dim", unit)),
    element(
      "svg",
      { width, height: HEIGHT, role: "img", "aria-label": `${title}, for each federate` },
      grid,
      axis,
      lines,
    ),
  );
}
