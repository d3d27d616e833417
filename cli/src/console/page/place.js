// Where the page is, which its address holds, and the questions that it asks of the console.

import { element } from "./dom.js";

/** @returns {Place} */
export const here = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Place} place */
const query = (place) =>
  new URLSearchParams(/** @type {string[][]} */ (Object.entries(place).filter(([, it]) => it !== undefined)));

/** @param {Place} place */
export const address = (place) => `#${query(place)}`;

/** @type {(selector: string, place: Place, ...content: Content[]) => Element} */
export const link = (selector, place, ...content) => element(selector, { href: address(place) }, content);

export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @template {keyof Answers} Path
 * @param {Path} path
 * @param {Place} place
 * @returns {Promise<Answers[Path]>}
 */
export async function ask(path, place) {
  // An address that holds a password cannot be fetched from.
  const url = `${location.origin}${location.pathname.replace(/[^/]*$/, "")}api/${path}?${query(place)}`;
  const response = await fetch(url, { method: path === "request-values" ? "POST" : "GET" });
  if (!response.ok) throw new Refusal(response.status, await response.text());
  return response.json();
}
