// Who publishes and subscribes to what, and why data does not arrive.

import { swatch } from "./charts.js";
import { card, count, element, empty, leaf, quantity, short, table, tag } from "./dom.js";
import { NOTABLE_SECONDS } from "./overview.js";
import { ask, link } from "./place.js";
import { search } from "./traffic.js";

const LISTED = 200;

/** @param {import("./main.js").Scene} scene */
export async function classes({ place, health }) {
  const { federation } = place;
  const handles = new Map(health.status.federates.map(({ name, handle }) => [name, handle]));
  /** @param {string} text */
  const matches = (text) => text.toLowerCase().includes(place.text?.toLowerCase() ?? "");
  const all = await ask("classes", { federation });
  const uses = all.filter(
    ({ name, publishers, subscribers }) =>
      matches(name) || [...publishers, ...subscribers].some((it) => matches(it.federate)),
  );

  /** @type {(selector: string, federate: string, title: string, note: string) => Element} */
  const chip = (selector, federate, title, note) =>
    element(selector, { title }, swatch(handles.get(federate) ?? 1), federate, tag("span.dim", note));
  /**
   * Those that declare the class itself, then the others that take part through a related class.
   * @type {(use: ClassUse, role: "publishers" | "subscribers", related: ClassUse[]) => Element}
   */
  const chips = (use, role, related) => {
    const direct = use[role].map(({ federate, attributes, regions, directed }) => {
      const notes = [
        attributes.length && quantity(attributes.length, "attribute"),
        regions && quantity(regions, "region"),
        directed && "directed",
      ];
      return chip("span.chip", federate, attributes.join(", "), notes.filter(Boolean).join(", "));
    });
    const others = new Map(related.flatMap((it) => it[role].map(({ federate }) => [federate, it.name])));
    use[role].forEach(({ federate }) => others.delete(federate));
    const indirect = [...others].map(([federate, name]) =>
      chip("span.chip.indirect", federate, short(name), `as ${leaf(name)}`),
    );
    return direct.length + indirect.length ? tag("div.chips", direct, indirect) : tag("span.dim", "nobody");
  };
  /** @param {ClassUse} use */
  const row = (use) => {
    const { name, instances, sent } = use;
    return [
      [
        link("a", { federation, view: "model", item: name }, leaf(name)),
        tag("div.dim.small", short(name).split(".").slice(0, -1).join(".")),
      ],
      chips(
        use,
        "publishers",
        all.filter((it) => it.name.startsWith(`${name}.`)),
      ),
      chips(
        use,
        "subscribers",
        all.filter((it) => name.startsWith(`${it.name}.`)),
      ),
      instances === null ? "" : link("a", { federation, view: "objects", class: name }, count(instances)),
      count(sent),
    ];
  };
  /** @type {(title: string, columns: string[], shown: ClassUse[]) => Element} */
  const list = (title, columns, shown) =>
    card(
      title,
      null,
      shown.length ? table(["Class", "Publishers", "Subscribers", ...columns], shown.map(row)) : empty("None."),
    );

  const gaps = (await ask("gaps", { federation })).filter(
    ({ text, seconds }) => matches(text) && (seconds ?? Infinity) >= NOTABLE_SECONDS,
  );
  return [
    tag("div.toolbar", search(place, "Class or federate")),
    list(
      "Object classes",
      ["#Instances", "#Updates"],
      uses.filter(({ instances }) => instances !== null),
    ),
    list(
      "Interaction classes",
      ["#", "#Sent"],
      uses.filter(({ instances }) => instances === null),
    ),
    card(
      "Data that does not arrive",
      gaps.length > LISTED && tag("span.dim", `the first ${LISTED} of ${count(gaps.length)}`),
      gaps.length
        ? tag(
            "ul.gaps",
            gaps.slice(0, LISTED).map(({ text }) => tag("li", text)),
          )
        : empty("Nothing to remark on."),
    ),
  ];
}
