// The address's fragment names the work on show, so reload, back and bookmarks all do what they should.

import * as api from "./api.js";
import { byId, onSwitch, press } from "./dom.js";
import { clearNotices, complain } from "./notices.js";
import * as start from "./start.js";
import * as storage from "./storage.js";
import { preferredLanguage, speak } from "./words.js";
import * as works from "./works.js";
import * as workspace from "./workspace.js";

const wanted = () => location.hash.slice(1);

async function route() {
  const loaded = await works.load(wanted());
  workspace.show(loaded);
  if (!loaded) await start.draw();
  byId("start").hidden = Boolean(loaded);
}

function setLanguage(language) {
  speak(language);
  press(byId("languages"), language);
}

addEventListener("unhandledrejection", ({ reason }) => complain(reason));
setLanguage((await storage.get("language")) ?? preferredLanguage());
onSwitch(byId("languages"), (language) => {
  setLanguage(language);
  storage.put(["language", language]);
  start.draw();
  workspace.draw();
});

const settings = await api.settings();
await Promise.all([start.prepare(settings), workspace.prepare(settings)]);
addEventListener("hashchange", () => (clearNotices(), route()));
works.onChangeElsewhere((id) => [id, ""].includes(wanted()) && route());
await route();
