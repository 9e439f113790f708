// The screen on which one work is shown and corrected.

import * as api from "./api.js";
import { byId, element, onSwitch, press } from "./dom.js";
import { drawGraph } from "./graph.js";
import * as inspector from "./inspector.js";
import { complain, tell } from "./notices.js";
import { drawEntities, drawRelationList, drawRewritten, drawText } from "./panels.js";
import { light, watch } from "./pointing.js";
import { Sheet, documentOf } from "./sheet.js";
import * as storage from "./storage.js";
import { language, percent, say } from "./words.js";
import * as works from "./works.js";

let opened; // {work, states}
let sheet;
let options;
const drawn = new Map();
// A sheet outlives its turn on the screen, so that an answer that comes late is kept and asked for only once.
const sheets = new WeakMap();

export async function prepare(settings) {
  options = (await storage.get("options")) ?? { style: "natural", threshold: settings.threshold };
  watch(() => sheet, settings);
  byId("new").onclick = () => (location.hash = "");
  byId("undo").onclick = () => travel("undo");
  byId("redo").onclick = () => travel("redo");
  addEventListener("keydown", onShortcut);
  byId("previous").onclick = () => turnTo(opened.work.at - 1);
  byId("next").onclick = () => turnTo(opened.work.at + 1);
  byId("position").onchange = ({ target }) => turnTo(Math.round(target.value) - 1);
  byId("threshold").oninput = ({ target }) => choose({ threshold: target.valueAsNumber });
  onSwitch(byId("styles"), (style) => choose({ style }));
  onSwitch(byId("views"), showRelationsAs);
  showRelationsAs("graph");
  byId("enlarge").hidden = !document.fullscreenEnabled;
  byId("enlarge").onclick = () =>
    document.fullscreenElement ? document.exitFullscreen() : byId("relation-panel").requestFullscreen();
  byId("copy").hidden = !navigator.clipboard;
  byId("copy").onclick = () => navigator.clipboard.writeText(sheet.rewritten).then(() => tell(say("copied")), complain);
  for (const button of document.querySelectorAll(".download")) {
    button.onclick = () => download(button.value).catch(complain);
  }
}

/** Show a loaded work, or none. */
export function show(loaded) {
  inspector.close();
  const at = loaded && loaded.work.id === opened?.work.id ? opened.work.at : loaded?.work.at;
  [opened, sheet] = [loaded, undefined];
  byId("workspace").hidden = !loaded;
  document.body.classList.toggle("working", Boolean(loaded));
  document.title = "vietcoref";
  if (loaded) turnTo(at);
}

export function draw() {
  if (!sheet) return;
  const { past, future } = sheet.state;
  byId("undo").disabled = !past.length;
  byId("redo").disabled = !future.length;
  byId("copy").disabled = sheet.isStale;
  byId("threshold").value = options.threshold;
  byId("threshold-value").value = percent(options.threshold);
  press(byId("styles"), options.style);
  byId("workspace").ariaBusy = String(sheet.isAsking);
  byId("workspace").classList.toggle("stale", sheet.isStale);

  keepingFocus(() => {
    // Only a correction, which makes a new past, changes the mentions.
    redraw(drawText, sheet, [past, sheet.labels?.colours.join(), options.threshold]);
    redraw(drawEntities, sheet, [sheet.labels]);
  });
  for (const panel of [drawRewritten, drawRelationList, drawGraph]) {
    // Until the server has answered, this document's earlier rewrite and relations stay, greyed.
    if (!sheet.isStale) redraw(panel, sheet, [sheet.edits]);
    else if (drawn.get(panel)?.[0] !== sheet) redraw(panel, { text: sheet.text, options, edits: [] }, []);
  }
  light();
}

/** A book takes seconds to draw, so a panel is left alone unless one of its `causes` has changed. */
function redraw(panel, view, causes) {
  const now = [sheet, language(), ...causes];
  if (now.some((cause, at) => cause !== drawn.get(panel)?.[at])) panel(view);
  drawn.set(panel, now);
}

function turnTo(wanted) {
  inspector.close();
  const loaded = opened;
  const { title, count } = loaded.work;
  const at = Math.max(0, Math.min(wanted, count - 1));
  works.turnTo(loaded, at);
  if (!sheets.has(loaded)) sheets.set(loaded, []);
  const save = (state) => works.save(loaded, at, state);
  sheet = sheets.get(loaded)[at] ??= new Sheet(loaded.states[at], options, { save, draw, fail: complain });

  const { id } = sheet.state.record;
  byId("title").textContent = count > 1 && id !== undefined ? `${title} · ${id}` : title;
  document.title = `${title} · vietcoref`;
  byId("pager").hidden = count === 1;
  Object.assign(byId("position"), { value: at + 1, max: count });
  byId("total").textContent = `/ ${count}`;
  byId("previous").disabled = at === 0;
  byId("next").disabled = at === count - 1;
  for (const panel of document.querySelectorAll(".scrolls")) panel.scrollTop = 0;
  sheet.options = options;
}

function choose(change) {
  sheet.options = options = { ...options, ...change };
  storage.put(["options", options]);
}

function showRelationsAs(view) {
  press(byId("views"), view);
  byId("graph").hidden = view !== "graph";
  byId("relations").hidden = view !== "list";
}

function travel(direction) {
  inspector.close();
  sheet[direction]();
}

function onShortcut(event) {
  const key = event.key.toLowerCase();
  const isTyping = event.target.matches("[type=search], [type=number]");
  if (!sheet || isTyping || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  event.preventDefault();
  travel(key === "y" || event.shiftKey ? "redo" : "undo");
}

/** A redraw replaces the focused mention, so the focus goes to the one that takes its place. */
function keepingFocus(change) {
  const stops = () => [...document.querySelectorAll(".mention, .entity")];
  const at = stops().indexOf(document.activeElement);
  change();
  if (at >= 0) stops()[at]?.focus({ preventScroll: true });
}

async function download(format) {
  const { work, states } = opened;
  await sheet.settled();
  const labelled = states.filter((state) => state.labels);
  const { content, leftOut } = await api.write(labelled.map(documentOf), format);
  const href = URL.createObjectURL(content);
  const stem = work.title.replace(/\.\w+$|…$/, "");
  if (labelled.length) element("a", { href, download: `${stem}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  const unvisited = states.length - labelled.length;
  const notes = [unvisited && say("unvisited", unvisited), leftOut && say("leftOut")].filter(Boolean);
  if (notes.length) tell(notes.join(" "));
}
