// Objects and interactions with their values, a page at a time.

import { card, className, count, element, empty, quantity, short, table, tag } from "./dom.js";
import { Refusal, ask, link } from "./place.js";

/** @type {(place: Place, hint: string) => Element} */
export const search = (place, hint) =>
  element("input", { type: "search", name: "text", value: place.text ?? "", placeholder: hint, "aria-label": hint });

/** @type {(place: Place, page: Page<unknown>, hint: string, noun: string) => Element} */
function toolbar(place, { classes, matching, page, pages, skipped }, hint, noun) {
  /** @type {(value: string, label: string) => Element} */
  const option = (value, label) => element("option", { value, selected: value === (place.class ?? "") }, label);
  const options = classes.map(([name]) => name);
  if (place.class && !options.includes(place.class)) options.push(place.class);
  /** @type {(to: number, label: string) => Element} */
  const turn = (to, label) =>
    to >= 0 && to < pages ? link("a.button", { ...place, page: String(to) }, label) : tag("a.button.off", label);
  return tag(
    "div.toolbar",
    search(place, hint),
    element(
      "select",
      { name: "class", "aria-label": "Class" },
      option("", "All classes"),
      options.map((name) => option(name, short(name))),
    ),
    tag(
      "span.dim.facts",
      quantity(matching, noun),
      skipped > 0 && `; ${quantity(skipped, "message")} came too fast to show`,
    ),
    pages > 1 && [
      turn(page - 1, "Previous"),
      tag("span.dim", `${count(page + 1)} of ${count(pages)}`),
      turn(page + 1, "Next"),
    ],
  );
}

/** @param {NamedValue[]} values */
const pairs = (values) =>
  values.map(([name, value]) => tag("span.pair", tag("span.dim", name, " "), tag("code", value), " "));

/** @param {import("./main.js").Scene} scene */
export async function objects({ place }) {
  const page = await ask("objects", place);
  const isOpen = place.object !== undefined;
  const rows = page.rows.map((object) => [
    link("a", { ...place, object: String(object.handle) }, object.name),
    className(object.class),
    object.registrar,
    count(object.updates),
    tag("div.line", pairs(object.values)),
  ]);
  const headings = ["Name", "Class", "Registered by", "#Updates seen", "Latest values"].slice(0, isOpen ? 2 : 5);
  const list = table(
    headings,
    rows.map((row) => row.slice(0, headings.length)),
    (index) => (String(page.rows[index].handle) === place.object ? "on" : ""),
  );
  return [
    toolbar(place, page, "Object name", "object"),
    tag(
      isOpen ? "div.split" : "div",
      tag("section.card", rows.length ? list : empty("No object matches.")),
      isOpen && (await detail(place)),
    ),
  ];
}

/** @param {Place} place */
async function detail(place) {
  const object = await ask("object", place).catch((error) => {
    if (error instanceof Refusal && [400, 404].includes(error.status)) return null;
    throw error;
  });
  const close = link("a.button", { ...place, object: undefined }, "Close");
  if (!object) return card("Object", close, empty("It does not exist any more."));
  const request = element(
    "button.button",
    { name: "request-values", value: place.object, title: "Its owners get provideAttributeValueUpdate" },
    "Request values",
  );
  const owned = object.attributes.filter(({ value, owner }) => value !== null || owner !== null);
  const unowned = object.attributes.filter((it) => !owned.includes(it)).map(({ name }) => name);
  owned.sort((a, b) => Number(a.value === null) - Number(b.value === null));
  const rows = owned.map(({ name, type, value, owner, receivers }) => [
    [
      tag("b", name),
      type && tag("div.small", link("a.dim", { federation: place.federation, view: "model", item: type }, type)),
    ],
    value === null ? tag("span.dim", "no update seen") : tag("pre", value),
    owner ?? tag("span.dim", "unowned"),
    receivers.join(", ") || tag("span.dim", "nobody"),
  ]);
  return card(
    [object.name, " ", tag("span.dim", short(object.class))],
    tag("span.toolbar", request, close),
    tag(
      "div.detail",
      table(["Attribute", "Value", "Owner", "Reaches"], rows),
      unowned.length > 0 && tag("p.dim.small", tag("b", "Unowned: "), unowned.join(", ")),
    ),
  );
}

const CLOCK = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });

/** @param {import("./main.js").Scene} scene */
export async function interactions({ place }) {
  const page = await ask("interactions", place);
  const rows = page.rows.map(({ seen, sender, target, time, tag: userTag, values, ...it }) => [
    tag("span.dim", CLOCK.format(seen * 1000)),
    [className(it.class), target !== null && [tag("span.dim", " to "), target]],
    sender,
    time ?? "",
    tag("div.pairs", pairs(userTag === null ? values : [...values, ["(tag)", userTag]])),
  ]);
  const list = table(["Seen", "Class", "Sender", "#Timestamp", "Parameters"], rows);
  return [
    toolbar(place, page, "Sender", "recent interaction"),
    tag("section.card", rows.length ? list : empty("None has been sent since this view was opened.")),
  ];
}
