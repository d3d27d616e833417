// The FOM browser.

import { card, count, empty, leaf, short, table, tag } from "./dom.js";
import { ask, link } from "./place.js";
import { search } from "./traffic.js";

/** Each section of the index lists this many. A search finds the rest. */
const LISTED = 1000;

/** @type {{ key: string, model: Model } | undefined} */
let loaded;

/** @param {import("./main.js").Scene} scene */
export async function model({ place, health }) {
  // Only a join extends the model.
  const { name, modules, federates } = health.status;
  const key = JSON.stringify([name, modules, federates.map(({ handle }) => handle)]);
  if (loaded?.key !== key) loaded = { key, model: await ask("model", { federation: name }) };
  const { objects, interactions, types } = loaded.model;
  const text = place.text?.toLowerCase() ?? "";

  /** @type {(title: string, entries: { name: string, words: string[] }[], isTree: boolean) => Content} */
  const section = (title, entries, isTree) => {
    const found = entries.filter(({ name, words }) =>
      [name, ...words].some((word) => word.toLowerCase().includes(text)),
    );
    const order = isTree
      ? found.map(({ name }) => name.replaceAll(".", "\0")).sort(isOwnFirst)
      : found.map(({ name }) => name).sort(isOwnFirst);
    const entry = (/** @type {string} */ key) => {
      const [item, path] = [key.replaceAll("\0", "."), key.split("\0")];
      const indent = text ? [] : path.slice(1).map(() => tag("i.indent"));
      return link(item === place.item ? "a.on" : "a", { ...place, item }, indent, path[path.length - 1]);
    };
    return (
      found.length > 0 && [tag("h3", title, tag("span.tally", count(found.length))), order.slice(0, LISTED).map(entry)]
    );
  };
  /** @param {ModelClass[]} classes */
  const entries = (classes) => classes.map(({ name, members }) => ({ name, words: members.map((it) => it.name) }));
  const index = tag(
    "nav.card.index",
    section("Object classes", entries(objects), true),
    section("Interaction classes", entries(interactions), true),
    section(
      "Data types",
      types.map(([name]) => ({ name, words: [] })),
      false,
    ),
  );
  return [
    tag("div.toolbar", search(place, "Class, attribute, parameter or type")),
    tag("div.split", index, item(loaded.model, modules, place)),
  ];
}

/**
 * What the standard defines comes after the FOM's own.
 * @type {(a: string, b: string) => number}
 */
function isOwnFirst(a, b) {
  const [first, second] = [a, b].map((name) => name.replace(/(^|\0)HLA/g, "$1\uffff"));
  return Number(first > second) - Number(first < second);
}

/** @type {(model: Model, modules: string[], place: Place) => Content} */
function item({ objects, interactions, types, dimensions }, modules, place) {
  /** @param {string | null} name */
  const typeLink = (name) =>
    types.some(([it]) => it === name) ? link("a", { ...place, item: name ?? "" }, name) : name;
  for (const classes of [objects, interactions]) {
    const lineage = classes.filter(({ name }) => `${place.item}.`.startsWith(`${name}.`));
    if (lineage.some(({ name }) => name === place.item)) return classCards(lineage.reverse(), place, typeLink);
  }
  const type = types.find(([name]) => name === place.item);
  if (type) return typeCard(type, typeLink);
  return tag(
    "div.stack",
    card(
      "Modules",
      null,
      modules.length
        ? tag(
            "ul.gaps",
            modules.map((it) => tag("li", it)),
          )
        : empty("None."),
    ),
    card(
      "Dimensions",
      null,
      table(
        ["Name", "#Upper bound"],
        dimensions.map((it) => [it.name, it.upper_bound]),
      ),
    ),
  );
}

/**
 * A card for the class, and one for each superclass that adds to it.
 * @type {(lineage: ModelClass[], place: Place, typeLink: (name: string | null) => Content) => Element}
 */
function classCards(lineage, place, typeLink) {
  /** @param {Delivery} it */
  const transport = (it) => [it.transportation, ...it.dimensions].join(" · ");
  const cards = lineage.map(({ name, members, delivery }, depth) => {
    if (depth > 0 && !members.length) return null;
    const rows = members.map((it) => [
      tag("b", it.name),
      typeLink(it.type),
      ...(it.delivery ? [it.delivery.order, transport(it.delivery)] : []),
    ]);
    const headings = delivery ? ["Parameter", "Data type"] : ["Attribute", "Data type", "Order", "Transportation"];
    return card(
      depth === 0 ? short(name) : [tag("span.dim", "Inherited from "), link("a", { ...place, item: name }, leaf(name))],
      depth === 0 && delivery && tag("span.dim", `${delivery.order} · ${transport(delivery)}`),
      rows.length ? table(headings, rows) : tag("p.dim", `It declares no ${headings[0].toLowerCase()} of its own.`),
    );
  });
  return tag("div.stack.members", cards);
}

/** @type {(type: Model["types"][number], typeLink: (name: string | null) => Content) => Element} */
function typeCard([name, byKind], typeLink) {
  const [[kind, properties]] = Object.entries(byKind);
  const { fields, discriminant, alternatives, enumerators } = properties;
  const plain = Object.entries(properties).flatMap(([property, value]) =>
    typeof value === "string" && value && value !== "NA" ? [[property, typeLink(value)]] : [],
  );
  if (discriminant) plain.push(["discriminant", [discriminant.name, ": ", typeLink(discriminant.data_type)]]);
  /** @param {Field} field */
  const cells = (field) => [tag("b", field.name), typeLink(field.data_type)];
  return card(
    name,
    tag("span.dim", kind.replace(/\B[A-Z]/g, " $&").toLowerCase()),
    tag(
      "dl",
      plain.map(([property, value]) => [tag("dt", property), tag("dd", value)]),
    ),
    fields && table(["Field", "Data type"], fields.map(cells)),
    alternatives &&
      table(
        ["When", "Alternative", "Data type"],
        Object.entries(alternatives).map(([when, it]) => [when, ...cells(it)]),
      ),
    enumerators &&
      table(
        ["Enumerator", "#Values"],
        Object.entries(enumerators).map(([it, values]) => [it, values.join(", ")]),
      ),
  );
}
