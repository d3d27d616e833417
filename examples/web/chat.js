// Joins the federation "Chat", and exchanges Remark interactions with whoever else is there.

import { Session, decode, text } from "./session.js";

const FEDERATION = "Chat";
const Service = {
  connect: 1,
  createFederationExecution: 6,
  joinFederationExecutionWithName: 17,
  publishInteractionClass: 38,
  subscribeInteractionClass: 49,
  sendInteraction: 64,
  getFederateName: 125,
  getInteractionClassHandle: 135,
  getParameterHandle: 137,
};
const RECEIVE_INTERACTION = 33;

const [joinForm, sayForm] = document.querySelectorAll("form");
const [joinFields, sayFields] = document.querySelectorAll("fieldset");
const [status, remarks] = ["status", "remarks"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));

/** @type {(form: HTMLFormElement, name: string) => HTMLInputElement} */
const input = (form, name) => form[name];

/**
 * HLAunicodeString: a count, then UTF-16BE.
 * @param {string} string
 */
function encodeString(string) {
  const view = new DataView(new ArrayBuffer(4 + 2 * string.length));
  view.setUint32(0, string.length);
  string.split("").forEach((unit, index) => view.setUint16(4 + 2 * index, unit.charCodeAt(0)));
  return new Uint8Array(view.buffer);
}

/** @param {Uint8Array | undefined} bytes */
const decodeString = (bytes) => new TextDecoder("utf-16be").decode(bytes?.subarray(4));

/** @type {(speaker: string, remark: string) => void} */
function show(speaker, remark) {
  const line = remarks.appendChild(document.createElement("li"));
  line.textContent = `${speaker}: ${remark}`;
}

/** @type {(isJoined: boolean, message: string) => void} */
function setJoined(isJoined, message) {
  joinFields.disabled = isJoined;
  sayFields.disabled = !isJoined;
  status.textContent = message;
}

/** @param {Error} error */
const fail = (error) => setJoined(false, `${error.name}: ${error.message}`);

/** @type {(session: Session, callback: number, fields: import("./session.js").Fields) => Promise<void>} */
async function receive(session, callback, fields) {
  if (callback !== RECEIVE_INTERACTION) return;
  const remark = decodeString(decode(decode(fields[2])[1])[2]);
  // The speaker may have left since.
  const speaker = await session.call(Service.getFederateName, fields[5]).then(text, () => "someone");
  show(speaker, remark);
}

/**
 * A handle is passed back as the bytes of the message that brought it.
 * @type {(session: Session, name: string) => Promise<(remark: string) => Promise<unknown>>}
 */
async function enter(session, name) {
  await session.opened;
  await session.call(Service.connect);
  const model = await (await fetch("Chat.xml")).text();
  await session.call(Service.createFederationExecution, FEDERATION, [["Chat.xml", model]]).catch((error) => {
    if (error.name !== "FederationExecutionAlreadyExists") throw error;
  });
  await session.call(Service.joinFederationExecutionWithName, name, "web page", FEDERATION);
  const remark = await session.call(Service.getInteractionClassHandle, "Remark");
  const parameter = await session.call(Service.getParameterHandle, remark, "Text");
  await session.call(Service.publishInteractionClass, remark);
  await session.call(Service.subscribeInteractionClass, remark);
  return (string) => session.call(Service.sendInteraction, remark, [[parameter, encodeString(string)]]);
}

/** @type {(server: string, name: string) => Promise<void>} */
async function join(server, name) {
  /** @type {(remark: string) => Promise<unknown>} */
  let say;
  /** @type {Session} */
  const session = new Session(
    server,
    (callback, fields) => receive(session, callback, fields),
    () => say !== undefined && setJoined(false, "The connection was lost."),
  );
  window.onpagehide = () => session.terminate();
  try {
    say = await enter(session, name);
  } catch (error) {
    session.terminate();
    throw error;
  }
  sayForm.onsubmit = (event) => {
    event.preventDefault();
    const remark = input(sayForm, "text").value;
    sayForm.reset();
    say(remark).then(
      () => show(name, remark),
      (error) => (status.textContent = `${error.name}: ${error.message}`),
    );
  };
  setJoined(true, `Joined as ${name}.`);
  input(sayForm, "text").focus();
}

joinForm.onsubmit = (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  joinFields.disabled = true;
  join(input(joinForm, "server").value, input(joinForm, "federate").value).catch(fail);
};
