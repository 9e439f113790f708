import { byId, element } from "./dom.js";
import { say } from "./words.js";

const BRIEFLY = 5000;

export function tell(message) {
  const notice = show("div.notice", message);
  setTimeout(() => notice.remove(), BRIEFLY);
}

/** An error stays until it is closed or the next notice comes. */
export function complain(error, retry) {
  const again = retry && element("button", { onclick: () => (clearNotices(), retry()) }, say("retry"));
  show("div.notice.failure", error.message, again);
}

export function clearNotices() {
  byId("notices").replaceChildren();
}

function show(selector, message, action) {
  const close = element("button.quiet", { onclick: clearNotices, ariaLabel: say("close") }, "×");
  const notice = element(selector, {}, element("span", {}, message), action, close);
  byId("notices").replaceChildren(notice);
  return notice;
}
