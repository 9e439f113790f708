// What the inspector holds for a mention, for selected words and for an entity.
// Each takes `{labels, text, settings, correct}`, where `correct(correction, ...details)` applies one.

import * as corrections from "./corrections.js";
import { element, fill } from "./dom.js";
import { close } from "./inspector.js";
import { titleOf, wordingsOf } from "./labels.js";
import { badge } from "./panels.js";
import { folded, tidy } from "./text.js";
import { percent, say } from "./words.js";

const MOST_CHOICES = 40;
const CONTEXT = 16; // characters before a mention

export function mentionForm({ labels, settings, correct }, at, index) {
  const { mentions } = labels.entities[at];
  const { text, kind, start, confidence, link_confidence } = mentions[index];
  const odds = Object.entries({ isMention: confidence, isLinked: link_confidence }).filter(([, p]) => p !== undefined);
  const moveTo = (to) => correct(corrections.move, at, [index], to);
  return [
    heading(tidy(text)),
    element("p.belongs", {}, "→", badge(labels, at), element("b", { lang: "vi" }, titleOf(labels.entities[at]))),
    odds.length && element("p.aside", {}, odds.map(([what, p]) => `${percent(p)} ${say(what)}`).join(" · ")),
    element(
      "div.row",
      {},
      odds.length && action("button.primary", "confirm", () => correct(corrections.confirm, at, index)),
      action("button", "remove", () => correct(corrections.remove, at, index)),
    ),
    choice("kind", settings.kinds, kind, (chosen) => correct(corrections.setKind, at, index, chosen)),
    picker("moveTo", labels, { near: start, except: at, offersNew: mentions.length > 1 }, moveTo),
  ];
}

export function selectionForm({ labels, text, correct }, span) {
  const mention = { ...span, text: text.slice(span.start, span.end) };
  const addTo = (to) => correct(corrections.add, mention, to);
  return [heading(tidy(mention.text)), picker("addTo", labels, { near: span.start, offersNew: true }, addTo)];
}

export function entityForm({ labels, text, settings, correct }, at) {
  const entity = labels.entities[at];
  const { mentions } = entity;
  const everyIndex = [...mentions.keys()];
  const ticks = mentions.map(() => element("input", { type: "checkbox" }));
  const ticked = () => everyIndex.filter((index) => ticks[index].checked);
  const split = action("button", "split", () => correct(corrections.move, at, ticked(), labels.entities.length));
  const allowSplit = () => void (split.disabled = [0, mentions.length].includes(ticked().length));
  const line = ({ start, end, text: wording }, index) => {
    const before = start > CONTEXT ? text.slice(start - CONTEXT, start).replace(/^\S*/, "…") : text.slice(0, start);
    const context = [before, element("b", {}, wording), text.slice(end, end + 3 * CONTEXT)];
    return element("label", {}, ticks[index], element("span", { lang: "vi" }, context));
  };
  allowSplit();
  return [
    heading(titleOf(entity), badge(labels, at)),
    choice("type", settings.types, entity.type, (chosen) => correct(corrections.setType, at, chosen)),
    mentions.length > 1 &&
      section("mentions", element("div.options", { onchange: allowSplit }, mentions.map(line)), split),
    picker("mergeInto", labels, { near: mentions[0].start, except: at }, (to) =>
      correct(corrections.move, at, everyIndex, to),
    ),
  ];
}

function heading(title, before) {
  const dismiss = element("button.quiet", { onclick: close, ariaLabel: say("close") }, "×");
  return element("header", {}, before, element("h2", { id: "inspected", lang: "vi" }, title), dismiss);
}

const action = (selector, word, onclick) => element(selector, { onclick }, say(word));
const section = (word, ...content) => element("section", {}, element("h3", {}, say(word)), content);

function choice(word, values, current, choose) {
  const select = element(
    "select",
    {},
    values.map((value) => element("option", { value }, say(value))),
  );
  Object.assign(select, { value: current, onchange: () => choose(select.value) });
  return element("label.choice", {}, say(word), select);
}

/** Entities to choose from, those mentioned nearest first. */
function picker(word, labels, { near, except, offersNew }, choose) {
  const candidates = labels.entities
    .map((entity, at) => ({
      at,
      distance: entity.mentions.reduce((least, { start }) => Math.min(least, Math.abs(start - near)), Infinity),
      words: folded(`${at + 1} ${wordingsOf(entity)}`),
    }))
    .filter(({ at }) => at !== except)
    .sort((one, other) => one.distance - other.distance);
  const option = ({ at }) => {
    const title = element("span", { lang: "vi" }, titleOf(labels.entities[at]));
    return element("button", { onclick: () => choose(at), dataset: { entity: at } }, badge(labels, at), title);
  };
  const plus = element("span.badge.new", { ariaHidden: "true" }, "+");
  const fresh =
    offersNew && element("button", { onclick: () => choose(labels.entities.length) }, plus, say("newEntity"));
  const options = element("div.options");
  const search = element("input", { type: "search", placeholder: say("findEntity"), ariaLabel: say("findEntity") });
  search.oninput = () => {
    const sought = folded(search.value.trim());
    const found = candidates.filter(({ words }) => words.includes(sought)).slice(0, MOST_CHOICES);
    fill(options, [!sought && fresh, ...found.map(option)]);
  };
  search.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing || !search.value) return;
    event.preventDefault();
    options.firstChild?.click();
  };
  search.oninput();
  return (candidates.length || offersNew) && section(word, search, options);
}
