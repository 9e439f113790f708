// The text, the entities, the rewritten text and the list of relations. Whatever has `data-entity` can light up.

import { byId, element, fill } from "./dom.js";
import { byFrequency, colourOf, isDoubtful, placed, titleOf, wordingsOf } from "./labels.js";
import { drawMarked } from "./marked-text.js";
import { percent, say } from "./words.js";

export function drawText({ text, labels, options }) {
  const mentions = placed(labels);
  drawMarked(byId("text"), text, mentions, (mention) => {
    const { entity, index } = mention;
    return element(isDoubtful(mention, options.threshold) ? "mark.mention.doubtful" : "mark.mention", {
      tabIndex: mention === mentions[0] ? 0 : -1,
      colour: colourOf(labels, entity),
      dataset: { entity, index, number: entity + 1 },
    });
  });
  const doubts = mentions.filter((mention) => isDoubtful(mention, options.threshold)).length;
  Object.assign(byId("doubts"), { textContent: say("doubts", doubts), hidden: !doubts });
  byId("counts").textContent = labels ? say("counts", labels.entities.length, mentions.length) : "";
}

export function drawEntities({ labels }) {
  const row = (at) => {
    const entity = labels.entities[at];
    const [title, wordings] = [titleOf(entity), wordingsOf(entity)];
    return element(
      "button.entity",
      { colour: colourOf(labels, at), dataset: { entity: at } },
      badge(labels, at),
      element("b", { lang: "vi" }, title),
      element("span.wordings", { lang: "vi" }, wordings !== title && wordings),
      entity.type && element("span.type", {}, say(entity.type)),
      element("span.count", {}, `×${entity.mentions.length}`),
    );
  };
  fill(byId("entities"), labels ? byFrequency(labels).map((at) => element("li", {}, row(at))) : []);
}

export function drawRewritten({ text, labels, edits }) {
  const box = byId("rewritten");
  drawMarked(box, text, edits, () => element("del"));
  for (const [at, replaced] of box.querySelectorAll("del").entries()) {
    const { entity, replacement } = edits[at];
    replaced.after(element("ins", { colour: colourOf(labels, entity), dataset: { entity } }, replacement));
  }
}

export function drawRelationList({ text, labels }) {
  const end = (entity) =>
    element(
      "b",
      { lang: "vi", colour: colourOf(labels, entity), dataset: { entity } },
      titleOf(labels.entities[entity]),
    );
  const row = ({ type, head, tail, confidence, evidence }) =>
    element(
      "li",
      {},
      end(head),
      element("span.relation", { title: type }, say(type)),
      end(tail),
      confidence !== undefined && element("span.count", {}, percent(confidence)),
      evidence && element("q", { lang: "vi" }, text.slice(evidence.start, evidence.end)),
    );
  fill(byId("relations"), labels?.relations?.map(row) ?? []);
}

export function badge(labels, at) {
  return element("span.badge", { colour: colourOf(labels, at) }, String(at + 1));
}
