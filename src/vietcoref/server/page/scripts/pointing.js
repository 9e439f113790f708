// From the pointer and the keyboard to a lit chain and an open inspector.

import { byId } from "./dom.js";
import { entityForm, mentionForm, selectionForm } from "./forms.js";
import { lightNode, onNode } from "./graph.js";
import * as inspector from "./inspector.js";
import { placed, titleOf } from "./labels.js";
import { offsetsOf } from "./marked-text.js";
import { tell } from "./notices.js";
import { tidy } from "./text.js";
import { say } from "./words.js";

const SETTLE = 400; // ms without change, after which a selection by touch or keyboard counts as made
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

const textBox = byId("text");
const markOf = ({ entity, index }) => textBox.querySelector(`[data-entity="${entity}"][data-index="${index}"]`);
const rowOf = (entity) => byId("entities").querySelector(`[data-entity="${entity}"]`);

let current; // () => the sheet on show, if any
let settings;
let pinned; // the entity whose inspector is open
let visited = -1; // where in the text the user last inspected

export function watch(currentSheet, serverSettings) {
  [current, settings] = [currentSheet, serverSettings];
  const follow = ({ target }) => light(target.closest?.("[data-entity]")?.dataset.entity);
  addEventListener("pointerover", follow);
  addEventListener("focusin", follow);
  onNode({ enter: light, leave: () => light(), choose: inspectEntity });
  watchMentions();
  watchSelection();
  byId("entities").onclick = ({ target }) => {
    const row = target.closest("[data-entity]");
    if (row) inspectEntity(Number(row.dataset.entity));
  };
  byId("doubts").onclick = inspectNextDoubt;
}

export function light(entity = pinned) {
  const workspace = byId("workspace");
  for (const part of workspace.querySelectorAll(".lit")) part.classList.remove("lit");
  for (const part of workspace.querySelectorAll(`[data-entity="${entity}"]`)) part.classList.add("lit");
  workspace.classList.toggle("has-lit", entity !== undefined);
  lightNode(entity);
}

function watchMentions() {
  textBox.onclick = ({ target }) => {
    if (target.matches(".mention") && getSelection().isCollapsed) inspectMention(target);
  };
  textBox.onpointerover = ({ target }) => {
    if (target.matches(".mention")) target.title = titleOf(current().labels.entities[target.dataset.entity]);
  };
  textBox.onkeydown = (event) => {
    if (!event.target.matches(".mention") || event.shiftKey || event.altKey) return;
    if (event.key === "Enter" || event.key === " ") inspectMention(event.target);
    else if (event.key in STEPS) {
      const marks = [...textBox.querySelectorAll(".mention")];
      marks[marks.indexOf(event.target) + STEPS[event.key]]?.focus();
    } else return;
    event.preventDefault();
  };
}

function watchSelection() {
  let isDragging = false;
  let timer;
  textBox.addEventListener("pointerdown", () => (isDragging = true));
  addEventListener("pointercancel", () => (isDragging = false));
  addEventListener("pointerup", () => {
    clearTimeout(timer);
    if (isDragging) inspectSelection();
    isDragging = false;
  });
  document.addEventListener("selectionchange", () => {
    clearTimeout(timer);
    if (!isDragging) timer = setTimeout(inspectSelection, SETTLE);
  });
}

function inspectMention(mark) {
  const [entity, index] = [Number(mark.dataset.entity), Number(mark.dataset.index)];
  visited = current().labels.entities[entity].mentions[index].start;
  inspect((context) => mentionForm(context, entity, index), { anchor: () => markOf({ entity, index }) }, entity);
}

function inspectEntity(entity) {
  if (document.fullscreenElement) return; // the inspector would open out of sight
  reveal(markOf({ entity, index: 0 }));
  reveal(rowOf(entity));
  inspect((context) => entityForm(context, entity), { anchor: () => rowOf(entity) }, entity);
}

function inspectSelection() {
  const sheet = current();
  const selection = getSelection();
  if (!sheet?.labels || selection.isCollapsed || !textBox.contains(selection.anchorNode)) return;
  const range = selection.getRangeAt(0).cloneRange();
  const span = sheet.text.snapped(...offsetsOf(textBox, range));
  if (!span) return;
  const mentions = placed(sheet.labels);
  const same = mentions.find(({ start, end }) => start === span.start && end === span.end);
  const cuts = (one, other) => one.start < other.start && other.start < one.end && one.end < other.end;
  const crossed = mentions.find((mention) => cuts(mention, span) || cuts(span, mention));
  if (same) inspectMention(markOf(same));
  else if (crossed) tell(say("crossing", tidy(crossed.text)));
  else inspect((context) => selectionForm(context, span), { anchor: () => range, takesFocus: false });
}

function inspectNextDoubt() {
  const { entities } = current().labels;
  const doubts = [...textBox.querySelectorAll(".doubtful")];
  const mark =
    doubts.find(({ dataset }) => entities[dataset.entity].mentions[dataset.index].start > visited) ?? doubts[0];
  mark.scrollIntoView({ block: "center" });
  inspectMention(mark);
}

function inspect(form, placing, entity) {
  const sheet = current();
  const correct = (correction, ...details) => {
    inspector.close();
    getSelection().removeAllRanges();
    sheet.correct(correction, ...details);
  };
  const onClose = () => light((pinned = undefined));
  inspector.open(form({ labels: sheet.labels, text: sheet.text, settings, correct }), { ...placing, onClose });
  light((pinned = entity));
}

/** Scroll an element's panel to it, and leave the page where it is. */
function reveal(part) {
  const panel = part.closest(".scrolls");
  const [inner, outer] = [part.getBoundingClientRect(), panel.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) panel.scrollTop += inner.top - outer.top - outer.height / 3;
}
