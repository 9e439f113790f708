// Text with spans marked in it. Its text nodes hold exactly the text, so a place in the page is an offset.

import { element, fill } from "./dom.js";

const PARAGRAPH_BREAK = /([\r\n]\s*)/;

/**
 * Fill `box` with paragraphs. `spans` are in reading order, and `mark(span)` makes the element for one.
 * A span that crosses another is drawn in pieces.
 */
export function drawMarked(box, text, spans, mark) {
  const paragraphs = [element("p")];
  const open = [];
  let reached = 0;

  function enter(span) {
    open.push({ span, made: (open.at(-1)?.made ?? paragraphs.at(-1)).appendChild(mark(span)) });
  }

  function write(end) {
    const piece = text.slice(reached, end);
    reached = end;
    if (open.length) return open.at(-1).made.append(piece);
    for (const [at, part] of piece.split(PARAGRAPH_BREAK).entries()) {
      paragraphs.at(-1).append(at % 2 ? element("span", { hidden: true }, part) : part);
      if (at % 2) paragraphs.push(element("p"));
    }
  }

  function advance(to) {
    for (let end; (end = Math.min(...open.map(({ span }) => span.end))) <= to;) {
      write(end);
      const closed = open.splice(open.findIndex(({ span }) => span.end === end));
      for (const { span } of closed) if (span.end > end) enter(span);
    }
    write(to);
  }

  for (const span of spans) {
    advance(span.start);
    enter(span);
  }
  advance(text.length);
  // Only a long text is worth laying out lazily, which makes scrolling to a place less exact.
  box.classList.toggle("long", paragraphs.length > 200);
  fill(box, paragraphs);
}

/** The code points of `box` that a DOM range covers. */
export function offsetsOf(box, range) {
  function offset(node, at) {
    const before = new Range();
    before.selectNodeContents(box);
    const side = before.comparePoint(node, at);
    if (side <= 0) before.setEnd(...(side ? [box, 0] : [node, at]));
    return Array.from(before.toString()).length;
  }
  return [offset(range.startContainer, range.startOffset), offset(range.endContainer, range.endOffset)];
}
