import { say } from "./words.js";

const FILE = "application/octet-stream";

/** The default threshold, and the choices on offer, as the server describes them. */
export async function settings() {
  const { paths, components } = await (await request("openapi.json")).json();
  const option = (path, name) => paths[path].post.parameters.find((found) => found.name === name).schema;
  const choices = (optional) => optional.anyOf[0].enum;
  return {
    threshold: option("/rewrite", "threshold").default,
    formats: choices(option("/convert", "from")),
    types: choices(components.schemas.Entity.properties.type),
    kinds: choices(components.schemas.Mention.properties.kind),
  };
}

/** One call gives all that the page shows: it resolves raw text, and fills in whatever a corrected document lacks. */
export async function rewrite(record, options) {
  return decode(await (await post("rewrite", options, "application/json", encode(record))).text());
}

export async function read(file, options) {
  const lines = await (await post("convert", { ...options, name: file.name }, FILE, file)).text();
  return lines.split("\n").filter(Boolean).map(decode);
}

export async function write(records, to) {
  const response = await post("convert", { from: "jsonl", to }, FILE, records.map(encode).join("\n"));
  return { content: await response.blob(), leftOut: response.headers.get("Vietcoref-Left-Out") };
}

function post(path, options, type, body) {
  return request(`${path}?${new URLSearchParams(options)}`, {
    method: "POST",
    headers: { "Content-Type": type },
    body,
  });
}

async function request(address, options) {
  const response = await fetch(address, options).catch(() => Promise.reject(new Error(say("unreachable"))));
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({}));
  throw new Error(failure.detail ?? `${response.status} ${response.statusText}`);
}

// A 64-bit id would be rounded as a JavaScript number, so it travels as a BigInt.
function decode(json) {
  return JSON.parse(json, (key, value, { source = "" } = {}) =>
    Number.isInteger(value) && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? BigInt(source) : value,
  );
}

function encode(record) {
  return JSON.stringify(record, (key, value) => (typeof value === "bigint" ? JSON.rawJSON(String(value)) : value));
}
