// What waits, the timeline, the charts and the federates.

import { chart, swatch } from "./charts.js";
import { card, compact, count, empty, moment, table, tag } from "./dom.js";
import { lasted, timeline } from "./timeline.js";

/** Shorter waits are how a federation ordinarily runs. */
export const NOTABLE_SECONDS = 2;
const LISTED_FINDINGS = 20;
const NAMED_WAITERS = 6;
const LIST = new Intl.ListFormat("en-GB");

/** @type {Record<string, string>} */
const WAITS = {
  time: "Time",
  synchronization_point: "Point",
  save: "Save",
  restore: "Restore",
  ownership: "Ownership",
  back_pressure: "Backlog",
  not_responding: "Silent",
  not_evoking: "Callbacks",
};

/** Tells lasting waits from passing ones, also where the server does not know their age. */
export class Waits {
  /** @type {Map<string, number>} */
  #firstSeen = new Map();

  /** @param {Finding[]} findings */
  lasting(findings) {
    const [earlier, now] = [this.#firstSeen, performance.now() / 1000];
    this.#firstSeen = new Map();
    return findings.filter(({ kind, culprits, seconds }) => {
      const key = JSON.stringify([kind, culprits]);
      const since = earlier.get(key) ?? now;
      this.#firstSeen.set(key, since);
      return (seconds ?? now - since) >= NOTABLE_SECONDS;
    });
  }
}

/** @param {import("./main.js").Scene} scene */
export function overview({ health, waits, history }) {
  const { federates } = health.status;
  if (!federates.length) return empty("No federate has joined.");
  const width = document.querySelector(".view")?.clientWidth ?? innerWidth - 260;
  const chartWidth = (width >= 840 ? (width - 24) / 3 : width) - 34;
  const all = summary(federates, waits);
  const sentences = all
    .slice(0, LISTED_FINDINGS)
    .map(([kind, text]) => tag("li", tag("span.kind", WAITS[kind]), tag("span", text)));
  const rest = all.length - sentences.length;
  return [
    tag("ul.waits", sentences, rest > 0 && tag("li.dim", `${count(rest)} more; partita why lists all`)),
    timeline(federates, waits, Math.max(640, width - 34)),
    tag(
      width >= 840 ? "div.charts.beside" : "div.charts",
      chart("Sent", "/s", history, "sent", chartWidth),
      chart("Received", "/s", history, "received", chartWidth),
      chart("Queued", "", history, "queued", chartWidth),
    ),
    card("Federates", null, federateTable(federates, waits, history)),
  ];
}

/**
 * The findings' sentences, except that all who wait for one blocker's time share one.
 * @type {(federates: Federate[], waits: Finding[]) => [kind: string, text: Content][]}
 */
function summary(federates, waits) {
  const blocked = waits.filter(({ kind, culprits }) => kind === "time" && culprits.length);
  /** @type {[string, Content][]} */
  const sentences = [];
  for (const { name, time, lookahead, seconds_in_state } of federates) {
    const waiting = blocked.filter(({ culprits }) => culprits.includes(name)).flatMap(({ affected }) => affected);
    if (!waiting.length) continue;
    const who = waiting.length > NAMED_WAITERS ? `${count(waiting.length)} federates` : LIST.format(waiting);
    const where = `is at ${moment(time)}${lookahead === null ? "" : ` with lookahead ${moment(lookahead)}`}`;
    sentences.push([
      "time",
      [
        tag("b", name),
        ` ${where}, and has not asked to advance for ${lasted(seconds_in_state)}. It holds back ${who}.`,
      ],
    ]);
  }
  for (const { kind, text } of waits.filter((it) => !blocked.includes(it))) sentences.push([kind, text]);
  return sentences;
}

/** @type {(federates: Federate[], waits: Finding[], history: import("./charts.js").History) => Element} */
function federateTable(federates, waits, history) {
  const headings = [
    "Name",
    "Type",
    "Host",
    "API",
    "Time role",
    "#Time",
    "#Lookahead",
    "#Sent/s",
    "#Received/s",
    "#Queued",
    "State",
  ];
  const rows = federates.map((federate) => {
    const { regulating, constrained, lookahead } = federate;
    const latest = history.latest(federate.handle);
    const role = [regulating && "regulating", constrained && "constrained"].filter(Boolean);
    return [
      [swatch(federate.handle), tag("b", federate.name)],
      federate.type,
      tag("span.dim", federate.host),
      tag("span.dim", federate.edition),
      role.length === 2 ? "both" : role[0] || tag("span.dim", "–"),
      moment(federate.time),
      lookahead === null ? tag("span.dim", "–") : moment(lookahead),
      ...[latest?.sent, latest?.received, latest?.queued].map((it) =>
        it === undefined ? "" : compact(Math.round(it)),
      ),
      state(federate, waits),
    ];
  });
  return table(headings, rows);
}

/** @type {(federate: Federate, waits: Finding[]) => Element} */
function state({ name, responding, request, seconds_in_state }, waits) {
  const blamed = waits.filter(({ culprits }) => culprits.includes(name));
  if (!responding) return tag("span.pill.bad", "Not responding");
  if (blamed.some(({ kind }) => kind === "not_evoking")) return tag("span.pill.bad", "Takes no callbacks");
  if (blamed.length)
    return tag("span.pill.bad", blamed[0].kind === "time" ? "Holds back time" : "Keeps others waiting");
  if (request && seconds_in_state >= NOTABLE_SECONDS)
    return tag("span.pill.waiting", `Waiting ${lasted(seconds_in_state)}`);
  return tag("span.pill.good", "Running");
}
