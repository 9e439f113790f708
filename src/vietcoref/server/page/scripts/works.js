// A work is one pasted text or one opened file: `{id, title, count, at, changed}`, with a saved state a document.

import { stateOf } from "./sheet.js";
import * as storage from "./storage.js";

const workKey = (id) => ["work", id];
const stateKey = (id, at) => ["state", id, at];

// What this tab has seen stays in memory too, so that a full or blocked store costs only the reload.
const known = new Map();
const otherTabs = new BroadcastChannel("vietcoref");

export async function create(title, documents) {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const work = { id, title, count: documents.length, at: 0, changed: Date.now() };
  const states = documents.map(stateOf);
  known.set(id, { work, states });
  await storage.putAll([[workKey(id), work], ...states.map((state, at) => [stateKey(id, at), state])]);
  return id;
}

/** `{work, states}`, or undefined if there is no such work. */
export async function load(id) {
  if (!known.has(id)) {
    const work = await storage.get(workKey(id));
    if (work) known.set(id, { work, states: await storage.all(storage.under("state", id)) });
  }
  return known.get(id);
}

export function turnTo({ work }, at) {
  work.at = at;
  storage.put([workKey(work.id), work]);
}

export async function save({ work, states }, at, state) {
  const isCorrection = states[at].past !== state.past;
  const isFirstResult = !states[at].labels;
  states[at] = state;
  // What the server fills in later can be asked for again, and saving it could overwrite another tab's correction.
  if (!(isCorrection || isFirstResult) || !known.has(work.id)) return;
  work.changed = Date.now();
  await storage.put([workKey(work.id), work], [stateKey(work.id, at), state]);
  otherTabs.postMessage(work.id);
}

export async function recent() {
  return (await storage.all(storage.under("work"))).sort((one, other) => other.changed - one.changed);
}

export async function forget(id) {
  known.delete(id);
  await storage.drop(workKey(id), storage.under("state", id));
  otherTabs.postMessage(id);
}

export function onChangeElsewhere(react) {
  otherTabs.onmessage = ({ data: id }) => {
    known.delete(id);
    react(id);
  };
}
