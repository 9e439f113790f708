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
    const states = await storage.all(storage.under("state", id));
    if (work && !known.has(id)) known.set(id, { work, states });
  }
  return known.get(id);
}

export function turnTo({ work }, at) {
  work.at = at;
  storage.put([workKey(work.id), work]);
}

export async function save(loaded, at, state) {
  const { work, states } = loaded;
  // A late answer must not overwrite what another tab has corrected or deleted since.
  if (known.get(work.id) !== loaded) return;
  const isCorrection = states[at].past !== state.past;
  states[at] = state;
  if (isCorrection) work.changed = Date.now();
  await storage.put([workKey(work.id), work], [stateKey(work.id, at), state]);
  if (isCorrection) otherTabs.postMessage(work.id);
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
