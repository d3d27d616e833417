// As much of the HLA 4 Federate Protocol as a small page needs. It does not resume a broken connection.

const HEADER_BYTES = 24;
const NO_NUMBER = 0x80000000;
const HEARTBEAT_MILLISECONDS = 50_000;
const Frame = {
  newSession: 1,
  newSessionStatus: 2,
  heartbeat: 3,
  terminate: 5,
  call: 20,
  callResponse: 21,
  callback: 22,
  callbackResponse: 23,
};

/** @typedef {string | Uint8Array | Message} Field A string or bytes stand for themselves, and an array for a message. */
/** @typedef {{ flatMap: (each: (field: Field, index: number) => number[]) => number[] }} Message */
/** @typedef {Record<number, Uint8Array>} Fields */
/** @typedef {(callback: number, fields: Fields) => void} OnCallback */

/** @param {Uint8Array} bytes */
export const text = (bytes) => new TextDecoder().decode(bytes);

/** @type {(number: number) => number[]} */
const varint = (number) => (number < 128 ? [number] : [128 | number % 128, ...varint(number >>> 7)]);
/** @param {number} number */
const word = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);

/**
 * One protobuf field.
 * @type {(number: number, value: Field) => number[]}
 */
function encode(number, value) {
  const whole = typeof value === "string" ? new TextEncoder().encode(value) : value;
  const bytes = whole instanceof Uint8Array ? whole : whole.flatMap((field, index) => encode(index + 1, field));
  return [...varint(number * 8 + 2), ...varint(bytes.length), ...bytes];
}

/**
 * A protobuf message's fields, by number, except those that are integers. Of a repeated field it keeps the last.
 * @param {Uint8Array} bytes
 */
export function decode(bytes = new Uint8Array()) {
  /** @type {Fields} */
  const fields = {};
  let at = 0;
  /** @type {() => number} */
  const take = () => (bytes[at] < 128 ? bytes[at++] : bytes[at++] - 128 + 128 * take());
  while (at < bytes.length) {
    const key = take();
    const size = key % 8 === 1 ? 8 : take();
    if (key % 8 !== 0) fields[key >>> 3] = bytes.subarray(at, (at += size));
  }
  return fields;
}

/**
 * The number and the fields of the one member of a response or a callback.
 * @type {(bytes: Uint8Array) => [number, Fields]}
 */
function member(bytes) {
  const [[number, body]] = Object.entries(decode(bytes));
  return [Number(number), decode(body)];
}

export class Session {
  #socket;
  #id = new Uint8Array(8);
  #next = 0;
  #received = NO_NUMBER;
  /** @type {Map<number, { resolve: (result: Uint8Array) => void, reject: (failure: Error) => void }>} */
  #pending = new Map();

  /**
   * `opened` settles when calls can be made.
   * @param {string} url
   * @param {OnCallback} onCallback
   * @param {() => void} onClose
   */
  constructor(url, onCallback, onClose) {
    const socket = (this.#socket = new WebSocket(url));
    socket.binaryType = "arraybuffer";
    this.opened = new Promise((resolve, reject) => this.#pending.set(0, { resolve, reject }));
    const heartbeat = setInterval(() => this.#send(Frame.heartbeat, []), HEARTBEAT_MILLISECONDS);
    socket.onopen = () => this.#send(Frame.newSession, word(1));
    socket.onmessage = ({ data }) => this.#receive(data, onCallback);
    socket.onclose = () => {
      clearInterval(heartbeat);
      const failure = new Error(`no connection to ${url}; does it run with --allow-origin ${origin}?`);
      this.#pending.forEach(({ reject }) => reject(failure));
      onClose();
    };
  }

  /**
   * Invokes the service of that number in `CallRequest`, and gives the first field of its response.
   * @type {(service: number, ...fields: Field[]) => Promise<Uint8Array>}
   */
  call(service, ...fields) {
    const number = this.#send(Frame.call, encode(service, fields));
    return new Promise((resolve, reject) => this.#pending.set(number, { resolve, reject }));
  }

  // Ends the session. The server resigns a federate that is still joined.
  terminate() {
    this.#send(Frame.terminate, []);
    this.#socket.close();
  }

  /** @type {(type: number, payload: number[]) => number} */
  #send(type, payload) {
    const number = this.#next;
    if (this.#socket.readyState !== WebSocket.OPEN) return number;
    this.#next = (number + 1) % NO_NUMBER;
    const length = word(HEADER_BYTES + payload.length);
    const header = [...length, ...word(number), ...this.#id, ...word(this.#received), ...word(type)];
    this.#socket.send(new Uint8Array([...header, ...payload]));
    return number;
  }

  /** @type {(frame: ArrayBuffer, onCallback: OnCallback) => void} */
  #receive(frame, onCallback) {
    const view = new DataView(frame);
    const [number, type] = [view.getUint32(4), view.getUint32(20)];
    if (type === Frame.newSessionStatus) {
      this.#id = new Uint8Array(frame, 8, 8);
      const status = view.getUint32(HEADER_BYTES);
      this.#settle(0, status === 0 ? null : new Error(`the server refused a session, with status ${status}`));
    } else if (type === Frame.callResponse) {
      this.#received = number;
      const [kind, fields] = member(new Uint8Array(frame, HEADER_BYTES + 4));
      const failure = kind === 1 ? Object.assign(new Error(text(fields[2])), { name: text(fields[1]) }) : null;
      this.#settle(view.getUint32(HEADER_BYTES), failure, fields[1]);
    } else if (type === Frame.callback) {
      this.#received = number;
      onCallback(...member(new Uint8Array(frame, HEADER_BYTES)));
      this.#send(Frame.callbackResponse, [...word(number), ...encode(1, [])]);
    }
  }

  /** @type {(number: number, failure: Error | null, result?: Uint8Array) => void} */
  #settle(number, failure, result = new Uint8Array()) {
    const pending = this.#pending.get(number);
    this.#pending.delete(number);
    if (failure) pending?.reject(failure);
    else pending?.resolve(result);
  }
}
