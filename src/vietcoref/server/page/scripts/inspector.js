// The card that opens beside a mention, a selection or an entity, and offers the corrections that fit it.

import { byId, fill } from "./dom.js";

const GAP = 10;
const card = byId("inspector");
let shown = null;

/** `anchor()` finds the element or range to stand beside. It is asked anew, as a redraw replaces elements. */
export function open(content, { anchor, onClose, takesFocus = true }) {
  close();
  shown = { anchor, onClose };
  fill(card, content).hidden = false;
  place();
  if (takesFocus) card.focus({ preventScroll: true });
}

export function close() {
  if (!shown) return;
  const { anchor, onClose } = shown;
  const hadFocus = card.contains(document.activeElement);
  shown = null;
  card.hidden = true;
  if (hadFocus) anchor()?.focus?.({ preventScroll: true });
  onClose();
}

/** Below the anchor if there is room, else above it, else beside it. Narrow screens ignore this and use the bottom. */
function place() {
  const near = shown?.anchor()?.getBoundingClientRect();
  if (!near) return;
  const { offsetWidth: width, offsetHeight: height } = card;
  const within = (value, room) => Math.max(GAP, Math.min(value, room - GAP));
  const stacked = [near.bottom + GAP, near.top - GAP - height].find((top) => top === within(top, innerHeight - height));
  const beside = near.left > width + GAP ? near.left - GAP - width : near.right + GAP;
  const [left, top] = stacked === undefined ? [beside, near.top] : [near.left, stacked];
  card.style.setProperty("--left", `${within(left, innerWidth - width)}px`);
  card.style.setProperty("--top", `${within(top, innerHeight - height)}px`);
}

addEventListener("scroll", place, true);
addEventListener("resize", place);
addEventListener("keydown", (event) => event.key === "Escape" && close());
addEventListener("pointerdown", (event) => card.contains(event.target) || close());
