// The relation graph, drawn by Cytoscape.js.

import cytoscape from "../vendor/cytoscape-3.35.1.esm.min.js";
import { byId } from "./dom.js";
import { layOut } from "./graph-layout.js";
import { colourOf, titleOf } from "./labels.js";
import { say } from "./words.js";

const MOST_EDGES = 120; // more is slow to lay out, and nobody could read it
const MARGIN = 16;
const LARGEST_FIT = 1.05;
const LONGEST_LABEL = 165;
const FONT_SIZE = 13;
const CORNERS = { person: 16, group: 16 }; // people are rounder than places and bodies

const box = byId("graph");
const graph = cytoscape({
  container: box,
  minZoom: 0.15,
  maxZoom: 3,
  autounselectify: true,
  boxSelectionEnabled: false,
});
const ruler = new OffscreenCanvas(1, 1).getContext("2d");
let drawn;

new ResizeObserver(() => box.clientWidth && arrange()).observe(box);
matchMedia("(prefers-color-scheme: dark)").onchange = () => graph.style(styles());

export function drawGraph({ labels, options }) {
  const all = labels?.relations?.filter(({ head, tail }) => head !== tail) ?? [];
  const shown = all.toSorted((one, other) => (other.confidence ?? 1) - (one.confidence ?? 1)).slice(0, MOST_EDGES);
  const note = all.length > shown.length ? say("surest", shown.length, all.length) : "";
  byId("graph-note").textContent = labels?.relations?.length === 0 ? say("noRelations") : note;

  const ends = [...new Set(shown.flatMap(({ head, tail }) => [head, tail]))].sort((one, other) => one - other);
  const nodes = ends.map((at) => {
    const entity = labels.entities[at];
    const label = titleOf(entity);
    const look = { colour: colourOf(labels, at), corner: CORNERS[entity.type] ?? 4, ...sizeOf(label) };
    return { data: { id: String(at), label, ...look } };
  });
  const edges = shown.map(({ type, head, tail, confidence = 1 }, at) => {
    const label = say(type);
    const arrow = type === "PERSONAL-SOCIAL" ? "none" : "triangle";
    const line = confidence < options.threshold ? "dashed" : "solid";
    const shape = { width: 0.8 * widthOf(label), along: 0.5, aside: 0 };
    return { data: { id: `edge ${at}`, source: String(head), target: String(tail), label, arrow, line, ...shape } };
  });
  // An unchanged graph keeps the places that the user dragged its nodes to.
  if (drawn === (drawn = JSON.stringify([nodes, edges]))) return;
  graph.elements().remove();
  graph.style(styles());
  graph.add({ nodes, edges });
  arrange();
}

export function lightNode(entity) {
  const node = graph.getElementById(String(entity));
  graph.elements().removeClass("dim");
  if (node.length) graph.elements().difference(node.closedNeighborhood()).addClass("dim");
}

export function onNode({ enter, leave, choose }) {
  graph.on("mouseover", "node", ({ target }) => enter(Number(target.id())));
  graph.on("mouseout", "node", leave);
  graph.on("tap", "node", ({ target }) => choose(Number(target.id())));
}

function widthOf(label) {
  ruler.font = `600 ${FONT_SIZE}px ${getComputedStyle(box).fontFamily}`;
  return ruler.measureText(label).width;
}

function sizeOf(label) {
  const width = widthOf(label);
  const lines = width > LONGEST_LABEL ? Math.ceil((1.15 * width) / LONGEST_LABEL) : 1;
  return { width: Math.min(width, LONGEST_LABEL) + 22, height: 13 + 15 * lines };
}

function arrange() {
  if (!graph.nodes().length || !box.clientWidth) return;
  graph.resize();
  layOut(graph, { width: box.clientWidth, height: box.clientHeight });
  graph.fit(undefined, MARGIN);
  graph.zoom(Math.min(graph.zoom(), LARGEST_FIT));
  graph.center();
}

function styles() {
  const { color: ink, backgroundColor: paper, outlineColor: faint, fontFamily } = getComputedStyle(box);
  const label = { label: "data(label)", "font-family": fontFamily.replaceAll('"', "") };
  const node = {
    ...label,
    color: ink,
    "font-size": FONT_SIZE,
    "font-weight": 600,
    "line-height": 1.15,
    "text-valign": "center",
    "text-wrap": "wrap",
    "text-max-width": LONGEST_LABEL + 4,
    shape: "round-rectangle",
    "corner-radius": "data(corner)",
    width: "data(width)",
    height: "data(height)",
    "background-color": "data(colour)",
    "background-opacity": 0.16,
    "border-color": "data(colour)",
    "border-width": 1.5,
  };
  const edge = {
    ...label,
    color: faint,
    "font-size": 11,
    "text-background-color": paper,
    "text-background-opacity": 1,
    "text-background-padding": 2,
    width: 1.4,
    "curve-style": "unbundled-bezier",
    "edge-distances": "node-position",
    "control-point-weights": "data(along)",
    "control-point-distances": "data(aside)",
    "line-color": faint,
    "line-style": "data(line)",
    "target-arrow-color": faint,
    "target-arrow-shape": "data(arrow)",
    "target-distance-from-node": 3,
    "source-distance-from-node": 3,
  };
  return [
    { selector: "node", style: node },
    { selector: "edge", style: edge },
    { selector: ".dim", style: { opacity: 0.3 } },
  ];
}
