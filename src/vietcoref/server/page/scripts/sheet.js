// One document under correction: its labels, their history, and the server's latest rewrite of it.

import * as api from "./api.js";
import { completed, labelsOf } from "./labels.js";
import { Text } from "./text.js";

const LONGEST_HISTORY = 200;

/** What is saved of a document. A rewrite that came with it would not follow the corrections, so it goes. */
export function stateOf(document) {
  const { entities, relations, rewritten, edits, ...record } = document;
  return { record, labels: labelsOf(document), past: [], future: [] };
}

export function documentOf({ record, labels }) {
  return { ...record, entities: labels?.entities, relations: labels?.relations };
}

export class Sheet {
  edits = [];
  rewritten = "";
  /** True from any change until the server has answered for it. */
  isStale = true;
  #options;
  #listener;
  #asking = null;

  /** `listener` has `save(state)`, `draw()` and `fail(error, retry)`. */
  constructor(state, options, listener) {
    this.state = state;
    this.text = new Text(state.record.text);
    this.#options = options;
    this.#listener = listener;
  }

  get labels() {
    return this.state.labels;
  }

  get options() {
    return this.#options;
  }

  set options(options) {
    this.#options = options;
    this.refresh();
  }

  correct(correction, ...details) {
    const { labels, past } = this.state;
    this.#become({
      labels: correction(labels, ...details),
      past: [...past, labels].slice(-LONGEST_HISTORY),
      future: [],
    });
  }

  undo() {
    const { labels, past, future } = this.state;
    if (past.length) this.#become({ labels: past.at(-1), past: past.slice(0, -1), future: [labels, ...future] });
  }

  redo() {
    const { labels, past, future } = this.state;
    if (future.length) this.#become({ labels: future[0], past: [...past, labels], future: future.slice(1) });
  }

  /** At most one request is out at a time, so a burst of corrections costs two. */
  refresh() {
    this.isStale = true;
    this.#asking ??= this.#ask()
      .catch((error) => this.#listener.fail(error, () => this.refresh()))
      .finally(() => ((this.#asking = null), this.#listener.draw()));
    this.#listener.draw();
  }

  get isAsking() {
    return this.#asking !== null;
  }

  settled() {
    return this.#asking;
  }

  #become(change) {
    this.state = { ...this.state, ...change };
    this.#listener.save(this.state);
    this.refresh();
  }

  async #ask() {
    let state, options, answer;
    while (state !== this.state || options !== this.#options) {
      [state, options] = [this.state, this.#options];
      answer = await api.rewrite(documentOf(state), options);
    }
    this.state = { ...state, labels: completed(state.labels, answer) };
    this.#listener.save(this.state);
    ({ edits: this.edits, rewritten: this.rewritten } = answer);
    this.isStale = false;
  }
}
