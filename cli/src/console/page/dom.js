// Building the page. Text only ever becomes a text node, so no name or value can be taken for markup.

const SVG_TAGS = new Set(["svg", "g", "rect", "line", "path", "circle", "text"]);

/**
 * @param {string} selector A tag, then any classes: "td.number.dim".
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {Content[]} content
 */
export function element(selector, attributes, ...content) {
  const [tag, ...classes] = selector.split(".").filter(Boolean);
  const node = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) node.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) node.setAttribute(name, String(value));
  }
  /** @param {Content} part */
  const add = (part) => {
    if (Array.isArray(part)) part.forEach(add);
    else if (part || part === 0) node.append(part instanceof Node ? part : String(part));
  };
  add(content);
  return node;
}

/** @type {(selector: string, ...content: Content[]) => Element} */
export const tag = (selector, ...content) => element(selector, {}, content);

/**
 * Makes `shown` equal `wanted` with few changes, so that focus, selection and scrolling stay.
 * @param {Element} shown
 * @param {Element} wanted
 */
export function patch(shown, wanted) {
  for (const name of shown.getAttributeNames()) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of wanted.attributes)
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  const [old, fresh] = [[...shown.childNodes], [...wanted.childNodes]];
  old.slice(fresh.length).forEach((node) => node.remove());
  fresh.forEach((node, index) => {
    const current = old[index];
    if (!current) shown.append(node);
    else if (current.nodeName !== node.nodeName) current.replaceWith(node);
    else if (current instanceof Element && node instanceof Element) patch(current, node);
    else if (current.nodeValue !== node.nodeValue) current.nodeValue = node.nodeValue;
  });
  if (shown instanceof HTMLInputElement && shown !== document.activeElement) shown.value = shown.defaultValue;
  if (shown instanceof HTMLOptionElement) shown.selected = shown.defaultSelected;
}

/**
 * @param {string[]} headings One that starts with "#" heads numbers.
 * @param {Content[][]} rows
 * @param {(index: number) => string} classOfRow
 */
export function table(headings, rows, classOfRow = () => "") {
  /** @type {(name: string, column: number, content: Content) => Element} */
  const cell = (name, column, content) => tag(headings[column].startsWith("#") ? `${name}.number` : name, content);
  const head = tag(
    "tr",
    headings.map((heading, column) => cell("th", column, heading.replace("#", ""))),
  );
  const body = rows.map((row, index) =>
    tag(
      `tr.${classOfRow(index)}`,
      row.map((it, column) => cell("td", column, it)),
    ),
  );
  return tag("div.scroll", tag("table", tag("thead", head), tag("tbody", body)));
}

/** @type {(title: Content, aside: Content, ...content: Content[]) => Element} */
export const card = (title, aside, ...content) => tag("section.card", tag("header", tag("h2", title), aside), content);

/** @param {Content[]} content */
export const empty = (...content) => tag("p.empty", content);

/** @param {number} number */
export const count = (number) => number.toLocaleString("en-US");

/** @type {(number: number, noun: string) => string} */
export const quantity = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} number */
export const compact = (number) => COMPACT.format(number);

/** @param {Moment} time */
export const moment = (time) =>
  typeof time === "number" && !Number.isInteger(time) ? String(+time.toPrecision(12)) : String(time);

/**
 * A class's name without the root.
 * @param {string} name
 */
export const short = (name) => name.slice(name.indexOf(".") + 1);

/**
 * A class's own name, without its superclasses'.
 * @param {string} name
 */
export const leaf = (name) => name.slice(name.lastIndexOf(".") + 1);

/** @param {string} name */
export const className = (name) => element("span", { title: short(name) }, leaf(name));

/**
 * Round numbers from `low` to `high`, about `wanted` of them.
 * @type {(low: number, high: number, wanted: number) => number[]}
 */
export function ticks(low, high, wanted) {
  const rough = (high - low) / wanted;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((it) => it * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from(
    { length: Math.min(Math.floor(high / step) - first + 1, 2 * wanted) },
    (_, index) => (first + index) * step,
  );
}
