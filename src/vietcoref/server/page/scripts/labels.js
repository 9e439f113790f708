// Labels are a document's `entities` and `relations` in the corpus format, with two things of the page's own:
// `colours`, which follow their entities through corrections, and `ownTies`, true if the user's file gave the relations.
// They are never changed in place, so undo needs only the earlier object.

import { readingOrder, tidy } from "./text.js";

const PALETTE = [
  "#2f74d0",
  "#d9541e",
  "#1f9d62",
  "#b04ac8",
  "#d63c78",
  "#0e9aa7",
  "#7c8f13",
  "#6a5ce0",
  "#a86a2e",
  "#c22f35",
];
const LONE = "#8b8578";

export function labelsOf({ entities, relations }) {
  if (!entities) return null;
  const judged = relations?.length ? relations : entities.flatMap((entity) => entity.mentions);
  const ownTies = Boolean(relations) && judged.every((item) => item.confidence === undefined);
  return painted({ entities, relations, ownTies, colours: [] });
}

/** The labels with what the server filled in. Unchanged entities stay shared with the history, which keeps it small. */
export function completed(labels, answer) {
  if (!labels) return { ...labelsOf(answer), ownTies: false };
  const gained = (old, now) =>
    ["type", "name", "members"].some((field) => field in now && !(field in old)) || old.mentions.some((m) => !m.kind);
  const entities = answer.entities.map((now, at) => (gained(labels.entities[at], now) ? now : labels.entities[at]));
  return painted({ ...labels, entities, relations: answer.relations });
}

/** Give the least used colour to each entity that has none, unless it is mentioned once and has no relation. */
export function painted(labels) {
  const related = new Set(labels.relations?.flatMap(({ head, tail }) => [head, tail]));
  const uses = new Map(PALETTE.map((colour) => [colour, 0]));
  const use = (colour) => (uses.set(colour, uses.get(colour) + 1), colour);
  const leastUsed = () => PALETTE.reduce((best, colour) => (uses.get(colour) < uses.get(best) ? colour : best));
  const colours = labels.entities.map((_, at) => labels.colours[at] && use(labels.colours[at]));
  for (const at of byFrequency(labels)) {
    if (!colours[at] && (labels.entities[at].mentions.length > 1 || related.has(at))) colours[at] = use(leastUsed());
  }
  return { ...labels, colours };
}

export const colourOf = (labels, at) => labels.colours[at] ?? LONE;

export function byFrequency({ entities }) {
  return [...entities.keys()].sort((one, other) => entities[other].mentions.length - entities[one].mentions.length);
}

/** Every mention, with its `entity` and its `index` there, in reading order. */
export function placed(labels) {
  const found = labels?.entities.flatMap(({ mentions }, entity) =>
    mentions.map((m, index) => ({ ...m, entity, index })),
  );
  return (found ?? []).sort(readingOrder);
}

export function isDoubtful(mention, threshold) {
  return Math.min(mention.confidence ?? 1, mention.link_confidence ?? 1) < threshold;
}

/** Its name, or else the first of its longest mentions. */
export function titleOf({ name, mentions }) {
  const referring = mentions.filter((mention) => mention.kind !== "attribute");
  const wordings = (referring.length ? referring : mentions).map((mention) => tidy(mention.text));
  return name ?? wordings.reduce((longest, wording) => (wording.length > longest.length ? wording : longest));
}

export function wordingsOf({ mentions }) {
  const wordings = mentions.map((mention) => tidy(mention.text));
  return [...new Map(wordings.map((wording) => [wording.toLowerCase(), wording])).values()].join(" · ");
}
