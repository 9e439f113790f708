// The relation graph, drawn by Cytoscape.js.

import cytoscape from "../vendor/cytoscape-3.35.1.esm.min.js";
import { byId } from "./dom.js";
import { colourOf, titleOf } from "./labels.js";
import { say } from "./words.js";

const MOST_EDGES = 120; // more is slow to lay out, and nobody could read it
const MARGIN = 22;
const LARGEST_FIT = 1.15;
const SHAPES = { organization: "round-rectangle", location: "round-diamond", group: "round-hexagon", thing: "round-tag" };

const box = byId("graph");
const graph = cytoscape({ container: box, minZoom: 0.15, maxZoom: 3, autounselectify: true, boxSelectionEnabled: false });
let drawn;

new ResizeObserver(() => box.clientWidth && arrange()).observe(box);
matchMedia("(prefers-color-scheme: dark)").onchange = () => graph.style(styles());

export function drawGraph({ labels, options }) {
  const all = labels?.relations ?? [];
  const shown = all.toSorted((one, other) => (other.confidence ?? 1) - (one.confidence ?? 1)).slice(0, MOST_EDGES);
  const note = all.length > shown.length ? say("surest", shown.length, all.length) : "";
  byId("graph-note").textContent = labels?.relations?.length === 0 ? say("noRelations") : note;

  const ends = [...new Set(shown.flatMap(({ head, tail }) => [head, tail]))].sort((one, other) => one - other);
  const nodes = ends.map((at) => {
    const entity = labels.entities[at];
    const size = 20 + 4 * Math.log2(entity.mentions.length);
    const look = { colour: colourOf(labels, at), shape: SHAPES[entity.type] ?? "ellipse", size };
    return { data: { id: String(at), label: titleOf(entity), ...look } };
  });
  const edges = shown.map(({ type, head, tail, confidence = 1 }, at) => {
    const look = { arrow: type === "PERSONAL-SOCIAL" ? "none" : "triangle", line: confidence < options.threshold ? "dashed" : "solid" };
    return { data: { id: `edge ${at}`, source: String(head), target: String(tail), label: say(type), ...look } };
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

function arrange() {
  if (!graph.nodes().length || !box.clientWidth) return;
  graph.resize();
  // The circle gives the forces the same start each time.
  graph.layout({ name: "circle" }).run();
  graph.layout({ name: "cose", animate: false, nodeDimensionsIncludeLabels: true, idealEdgeLength: 60 }).run();
  graph.fit(undefined, MARGIN);
  graph.zoom(Math.min(graph.zoom(), LARGEST_FIT));
  graph.center();
}

function styles() {
  const { color: ink, backgroundColor: paper, outlineColor: faint, fontFamily } = getComputedStyle(box);
  const label = {
    label: "data(label)",
    "font-family": fontFamily.replaceAll('"', ""),
    "text-background-color": paper,
    "text-background-opacity": 0.9,
    "text-background-padding": 2,
    "text-background-shape": "roundrectangle",
  };
  const node = {
    ...label,
    color: ink,
    "font-size": 13,
    "font-weight": 600,
    "text-valign": "bottom",
    "text-margin-y": 5,
    "text-wrap": "ellipsis",
    "text-max-width": 170,
    shape: "data(shape)",
    width: "data(size)",
    height: "data(size)",
    "background-color": "data(colour)",
  };
  const edge = {
    ...label,
    color: faint,
    "font-size": 11,
    width: 1.4,
    "curve-style": "bezier",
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
