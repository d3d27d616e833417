// Each federate's logical time, lookahead and pending request on one axis.

import { swatchColour } from "./charts.js";
import { card, element, empty, moment, tag, ticks } from "./dom.js";

const [ROW, AXIS, NAMES, MARGIN] = [28, 24, 130, 170];
const NAME_LENGTH = 16;
/** A time that lies this many times further out than is typical is drawn at the edge. */
const OUTLIER = 8;

/** @param {number} seconds */
export function lasted(seconds) {
  if (seconds < 120) return `${Math.floor(seconds)} s`;
  return seconds < 7200 ? `${Math.floor(seconds / 60)} min` : `${Math.floor(seconds / 3600)} h`;
}

/** @param {Federate} federate */
const reach = (federate) => Number(federate.time) + Number(federate.lookahead ?? 0);

/** @param {Federate[]} federates */
function extent(federates) {
  const low = federates.reduce((least, { time }) => Math.min(least, Number(time)), Infinity);
  const offsets = federates
    .flatMap((it) => [reach(it) - low, Number(it.request?.time ?? low) - low])
    .filter((offset) => offset > 0 && offset < 1e18)
    .sort((a, b) => a - b);
  const typical = offsets[(offsets.length - 1) >> 1] ?? 1;
  const span = offsets.filter((offset) => offset <= OUTLIER * typical).pop() ?? 1;
  return [Math.max(0, low - span * 0.08), low + span * 1.02];
}

/** @type {(federates: Federate[], waits: Finding[], width: number) => Element} */
export function timeline(federates, waits, width) {
  const timed = federates.filter((it) => it.regulating || it.constrained || it.request);
  if (!timed.length) return card("Logical time", tag("span.dim", "No federate regulates or is constrained."));
  if (timed.some(({ time }) => typeof time !== "number")) {
    return card("Logical time", null, empty("A custom time type has no scale. The table has each federate's time."));
  }
  const [low, high] = extent(timed);
  /** @param {Moment} time */
  const x = (time) => NAMES + Math.min(1, (Number(time) - low) / (high - low || 1)) * (width - NAMES - MARGIN);
  const bottom = timed.length * ROW + 4;
  const stuck = new Set(waits.filter(({ kind }) => kind === "time").flatMap(({ culprits }) => culprits));

  const grid = ticks(low, high, Math.max(2, Math.floor(width / 130))).map((time) => [
    element("line.grid", { x1: x(time), x2: x(time), y1: 0, y2: bottom }),
    element("text.tick", { x: x(time), y: bottom + 15, "text-anchor": "middle" }, moment(time)),
  ]);
  const limit = timed.filter(({ name }) => stuck.has(name)).reduce((least, it) => Math.min(least, reach(it)), Infinity);
  const rows = timed.map((federate, index) => {
    const { name, time, request, holds_back, seconds_in_state } = federate;
    const [y, at, end] = [index * ROW + ROW / 2 + 2, x(time), x(reach(federate))];
    const goal = request ? x(request.time) : at;
    let note = `at ${moment(time)}`;
    if (request) note = `waits for ${Number(request.time) < 1e18 ? moment(request.time) : "a message"}`;
    else if (stuck.has(name)) note += ` for ${lasted(seconds_in_state)}`;
    else if (holds_back) note += ", is awaited";
    return element(
      `g.${swatchColour(federate.handle)}.${stuck.has(name) ? "blocker" : ""}`,
      { "data-federate": name },
      stuck.has(name) && element("rect.row", { x: 0, y: y - ROW / 2 + 1, width, height: ROW - 2, rx: 5 }),
      element("text.name", { x: 8, y: y + 4 }, name.length > NAME_LENGTH ? `${name.slice(0, NAME_LENGTH - 1)}…` : name),
      element("line.past", { x1: NAMES, x2: at, y1: y, y2: y }),
      element("rect.lookahead", { x: at, y: y - 7, width: end - at, height: 14, rx: 3 }),
      request && element("line.request", { x1: at, x2: goal, y1: y, y2: y }),
      request && element("circle.goal", { cx: goal, cy: y, r: 4.5 }),
      Number(time) > high
        ? element("path.beyond", { d: `M${at - 5},${y - 5}l5,5l-5,5m5,-10l5,5l-5,5` })
        : element("circle.now", { cx: at, cy: y, r: 5.5 }),
      element("text.note", { x: Math.max(end, goal) + 12, y: y + 4 }, note),
    );
  });
  const bar = limit < Infinity && element("line.limit", { x1: x(limit), x2: x(limit), y1: 0, y2: bottom });
  const legend = [
    ["now", "granted"],
    ["lookahead", "lookahead"],
    ["goal", "requested"],
    ["limit", "blocker's bound"],
  ];
  return card(
    "Logical time",
    tag(
      "span.legend",
      legend.map(([mark, meaning]) => tag("span", tag(`i.${mark}`), meaning)),
    ),
    tag(
      "div.tall",
      element(
        "svg.timeline",
        { width, height: bottom + AXIS - 4, role: "img", "aria-label": "Logical times" },
        grid,
        rows,
        bar,
      ),
    ),
  );
}
