// Each correction takes labels and returns new ones, less whatever it outdated. The server fills that in again.
// `to` is an entity's position; the position past the last one makes a new entity.

import { painted } from "./labels.js";
import { readingOrder } from "./text.js";

export function add(labels, mention, to) {
  return regrouped(labels, new Map([[to, joined(labels, to, [mention])]]));
}

export function remove(labels, from, index) {
  return regrouped(labels, new Map([[from, labels.entities[from].mentions.toSpliced(index, 1)]]));
}

/** Moving all of an entity's mentions merges it; moving some to a new entity splits it. */
export function move(labels, from, indices, to) {
  const { mentions } = labels.entities[from];
  const leaving = new Set(indices);
  const staying = mentions.filter((_, index) => !leaving.has(index));
  const groups = new Map([
    [from, staying.length === 1 ? staying.map(linked) : staying],
    [
      to,
      joined(
        labels,
        to,
        indices.map((index) => certain(mentions[index])),
      ),
    ],
  ]);
  return regrouped(labels, groups, (at) => (at === from && !staying.length ? to : at));
}

export function confirm(labels, at, index) {
  const { mentions, ...rest } = labels.entities[at];
  const entity = { ...rest, mentions: mentions.with(index, certain(mentions[index])) };
  return { ...labels, entities: labels.entities.with(at, entity) };
}

export function setKind(labels, at, index, kind) {
  const { mentions } = labels.entities[at];
  return regrouped(labels, new Map([[at, mentions.with(index, { ...mentions[index], kind })]]));
}

export function setType(labels, at, type) {
  const entity = { ...labels.entities[at], type };
  return regrouped({ ...labels, entities: labels.entities.with(at, entity) }, new Map([[at, entity.mentions]]));
}

// An absent confidence means certain, and the rewriter trusts it.
const linked = ({ link_confidence, ...mention }) => mention;
const certain = ({ confidence, ...mention }) => linked(mention);

/** A lone mention was rated on standing alone, which says nothing once the user gives it company. */
function joined(labels, to, arrivals) {
  const present = labels.entities[to]?.mentions ?? [];
  return [...(present.length === 1 ? present.map(certain) : present), ...arrivals];
}

/** Give some entities new mentions, then drop the emptied and renumber the rest in reading order. */
function regrouped(labels, groups, heir = (at) => at) {
  const entities = [...labels.entities];
  for (const [at, mentions] of groups) {
    const { name, ...rest } = entities[at] ?? {};
    entities[at] = { ...rest, mentions: mentions.toSorted(readingOrder) };
  }
  const order = [...entities.keys()].filter((at) => entities[at].mentions.length);
  order.sort((one, other) => readingOrder(entities[one].mentions[0], entities[other].mentions[0]));
  const positions = new Map(order.map((old, now) => [old, now]));
  const moved = (at) => positions.get(heir(at));

  function withMembers(at) {
    if (!entities[at].members) return entities[at];
    const { members, ...rest } = entities[at];
    if (!labels.ownTies && [at, ...members].some((party) => groups.has(party))) return rest;
    return { ...rest, members: [...new Set(members.map(moved))].filter((m) => m !== undefined && m !== moved(at)) };
  }

  return painted({
    ...labels,
    entities: order.map(withMembers),
    colours: order.map((at) => labels.colours[at]),
    // The model can predict its relations again, but nothing would bring back the user's.
    relations: labels.ownTies ? renumbered(labels.relations, moved) : undefined,
  });
}

function renumbered(relations, moved) {
  const kept = relations
    .map((relation) => ({ ...relation, head: moved(relation.head), tail: moved(relation.tail) }))
    .filter(({ head, tail }) => head !== undefined && tail !== undefined && head !== tail);
  return [
    ...new Map(kept.map((relation) => [`${relation.type} ${relation.head} ${relation.tail}`, relation])).values(),
  ];
}
