// The frame of the page, and the loop that keeps it current. A hidden page asks for nothing.

import { History } from "./charts.js";
import { classes } from "./classes.js";
import { count, element, empty, patch, quantity, tag } from "./dom.js";
import { model } from "./model.js";
import { Waits, overview } from "./overview.js";
import { Refusal, address, ask, here, link } from "./place.js";
import { interactions, objects } from "./traffic.js";

const INTERVAL_MILLISECONDS = 1000;

/** @typedef {{ place: Place, health: Health, waits: Finding[], history: History }} Scene */

/** @type {[name: string, title: string, draw: (scene: Scene) => Content | Promise<Content>][]} */
const VIEWS = [
  ["overview", "Overview", overview],
  ["classes", "Publish and subscribe", classes],
  ["objects", "Objects", objects],
  ["interactions", "Interactions", interactions],
  ["model", "FOM", model],
];

let watched = { federation: "", history: new History(), waits: new Waits() };
/** @type {Server} */
let server = { version: "", federations: [] };

/** @param {string} federation */
async function federationPage(federation) {
  const place = { ...here(), federation };
  const health = await ask("status", { federation });
  if (watched.federation !== federation) watched = { federation, history: new History(), waits: new Waits() };
  const { status } = health;
  watched.history.add(status.federates);
  const waits = watched.waits.lasting(health.waits);
  const [current, , draw] = VIEWS.find(([name]) => name === place.view) ?? VIEWS[0];
  const facts = [
    quantity(status.federates.length, "federate"),
    quantity(status.objects, "object"),
    status.time_implementation,
  ];
  const pause = place.paused
    ? link("a.button.on", { ...place, paused: undefined }, "Resume")
    : link("a.button", { ...place, paused: "1" }, "Pause");
  return [
    tag(
      "header.title",
      tag("h1", federation),
      waits.length ? tag("span.pill.bad", "Held up") : tag("span.pill.good", "Running"),
      tag("span.dim.facts", facts.join(" · ")),
      pause,
    ),
    tag(
      "nav.tabs",
      VIEWS.map(([view, title]) => link(view === current ? "a.on" : "a", { federation, view }, title)),
    ),
    tag(`div.view.${current}`, await draw({ place, health, waits, history: watched.history })),
  ];
}

/** @param {string | undefined} federation */
function absence(federation) {
  if (federation !== undefined)
    return empty("No federation execution is named ", tag("b", federation), ". It shows here once it is created.");
  if (server.federations === null)
    return empty("No local server is running. It starts with the first federate, and shows here.");
  return empty("The server has no federation execution yet. The first shows here once it is created.");
}

/** @param {string | undefined} current */
function sidebar(current) {
  const view = here().view;
  const entries = server.federations?.map(({ name, federates }) =>
    link(
      name === current ? "a.on" : "a",
      { federation: name, view },
      tag("span", name),
      tag("span.tally", count(federates)),
    ),
  );
  return tag(
    "aside",
    tag("div.brand", element("img", { src: "icon.svg", alt: "" }), "Partita"),
    tag("h2", "Federations"),
    tag("nav", entries),
    tag("footer", server.version, element("a", { href: "metrics" }, "Metrics")),
  );
}

async function draw() {
  let federation = here().federation;
  /** @type {Content} */
  let content;
  try {
    server = await ask("federations", {});
    const names = server.federations?.map(({ name }) => name) ?? [];
    federation ??= names.includes(watched.federation) ? watched.federation : names[0];
    content = names.includes(federation) ? await federationPage(federation) : absence(federation);
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof TypeError)) throw error;
    content = tag(
      "p.empty.failure",
      error instanceof Refusal ? error.message : "The console does not answer. Trying again…",
    );
  }
  document.title = federation ? `${federation} · Partita` : "Partita";
  patch(document.body, tag("body", sidebar(federation), tag("main", content)));
}

let [isDrawing, isStale] = [false, false];

async function refresh() {
  isStale = true;
  if (isDrawing) return;
  isDrawing = true;
  try {
    while (isStale) {
      isStale = false;
      await draw();
    }
  } finally {
    isDrawing = false;
  }
}

// A control's name is the part of the place that it sets.
document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
  location.replace(address({ ...here(), page: undefined, [target.name]: target.value || undefined }));
});
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.name === "request-values")) return;
  // The next drawing shows a failure's cause, if that lasts.
  ask("request-values", { federation: watched.federation, object: target.value }).then(refresh, refresh);
});
window.addEventListener("hashchange", refresh);
window.addEventListener("resize", refresh);
setInterval(() => document.hidden || here().paused || isDrawing || refresh(), INTERVAL_MILLISECONDS);
refresh();
