const IN_WORD = /[\p{L}\p{N}\p{M}]/u;
const BLANK = /[\s\u200b\ufeff]/u;

/** A text indexed by code points, as the API's offsets are. JavaScript's own strings count UTF-16 units. */
export class Text {
  #points;

  constructor(string) {
    this.#points = Array.from(string);
    this.length = this.#points.length;
  }

  slice(start, end) {
    return this.#points.slice(start, end).join("");
  }

  /** A selection without the blanks at its ends and with whole syllables, or null if nothing is left. */
  snapped(start, end) {
    const has = (pattern, at) => pattern.test(this.#points[at] ?? "");
    while (start < end && has(BLANK, start)) start += 1;
    while (start < end && has(BLANK, end - 1)) end -= 1;
    if (start === end) return null;
    while (has(IN_WORD, start) && has(IN_WORD, start - 1)) start -= 1;
    while (has(IN_WORD, end - 1) && has(IN_WORD, end)) end += 1;
    return { start, end };
  }
}

export const readingOrder = (one, other) => one.start - other.start || other.end - one.end;

export const tidy = (string) => string.normalize().replace(/\s+/g, " ").trim();

/** For searching as people type: without case or diacritics. */
export const folded = (string) => string.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("đ", "d");
