// The first screen: paste a text, open a file, or go back to a saved work.

import * as api from "./api.js";
import { byId, element, fill } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { complain } from "./notices.js";
import * as storage from "./storage.js";
import { tidy } from "./text.js";
import { language, say } from "./words.js";
import * as works from "./works.js";

const TITLE_WORDS = 7;
const draft = byId("draft");

export async function prepare({ formats }) {
  draft.value = (await storage.get("draft")) ?? "";
  draft.oninput = () => (storage.put(["draft", draft.value]), allowSubmit());
  draft.onkeydown = (event) =>
    void (event.key === "Enter" && (event.ctrlKey || event.metaKey) && byId("submit").click());
  allowSubmit();
  byId("submit").onclick = async () => {
    await begin(draft.value);
    draft.value = "";
    draft.oninput();
  };

  byId("reading").elements.from.append(...formats.map((format) => element("option", {}, format)));
  byId("choose").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => openFile(target.files[0]).finally(() => (target.value = ""));
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  });
}

export async function draw() {
  const example = ([name, text]) => element("button.quiet", { onclick: () => begin(text) }, say(name));
  fill(byId("examples"), [say("try"), ...Object.entries(EXAMPLES).map(example)]);
  const saved = await works.recent();
  byId("recent").hidden = !saved.length;
  fill(byId("works"), saved.map(workRow));
}

function workRow({ id, title, count, changed }) {
  const time = new Date(changed).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const forget = () => confirm(say("reallyForget", title)) && works.forget(id).then(draw);
  return element(
    "li",
    {},
    element("a", { href: `#${id}`, lang: "vi" }, title),
    element("span.aside", {}, count > 1 && `${say("documents", count)} · `, time),
    element("button.quiet", { onclick: forget }, say("forget")),
  );
}

function allowSubmit() {
  byId("submit").disabled = !draft.value.trim();
}

async function begin(text) {
  const words = tidy(text.trimStart().slice(0, 100).toWellFormed()).split(" ");
  const title = words.slice(0, TITLE_WORDS).join(" ") + (words.length > TITLE_WORDS ? "…" : "");
  location.hash = await works.create(title, [{ text }]);
}

async function openFile(file) {
  byId("start").ariaBusy = "true";
  try {
    const chosen = [...new FormData(byId("reading"))].filter(([, value]) => value);
    const documents = await api.read(file, Object.fromEntries(chosen));
    if (!documents.length) throw new Error(say("emptyFile"));
    location.hash = await works.create(file.name, documents);
  } catch (error) {
    byId("file-options").open = true;
    complain(new Error(`${file.name}: ${error.message}`));
  } finally {
    byId("start").ariaBusy = "false";
  }
}
