// Where the graph's nodes stand: dagre lays out each connected part in layers, and the parts fill the box in rows.

import dagre from "../vendor/dagre-3.1.5.esm.js";

const GAP = 18;
const EDGE_LABEL = { height: 14, labelpos: "c" };

/** Place the nodes of a Cytoscape graph in whichever way lets them be drawn largest in a box of this size. */
export function layOut(graph, box) {
  const plans = ["LR", "BT"].flatMap((direction) => {
    const parts = graph
      .elements()
      .components()
      .map((part) => layered(part, direction));
    parts.sort((one, other) => other.height - one.height);
    return [0.75, 1, 1.25, 1.5, 2, 3, 5].map((share) => inRows(parts, share * box.width));
  });
  const zoom = ({ width, height }) => Math.min(box.width / width, box.height / height);
  const best = plans.reduce((one, other) => (zoom(other) > zoom(one) ? other : one));
  for (const { part, layers, left, top } of best.places) {
    part.nodes().positions((node) => ({ x: left + layers.node(node.id()).x, y: top + layers.node(node.id()).y }));
    part.edges().forEach((edge) => void edge.data(bendOf(edge, layers)));
  }
}

function layered(part, rankdir) {
  const layers = new dagre.graphlib.Graph({ multigraph: true });
  layers.setGraph({ rankdir, nodesep: GAP, edgesep: 8, ranksep: rankdir === "LR" ? 48 : 36 });
  for (const node of part.nodes())
    layers.setNode(node.id(), { width: node.data("width"), height: node.data("height") });
  for (const edge of part.edges()) {
    layers.setEdge(edge.data("source"), edge.data("target"), { ...EDGE_LABEL, width: edge.data("width") }, edge.id());
  }
  dagre.layout(layers);
  return { part, layers, width: layers.graph().width, height: layers.graph().height };
}

function inRows(parts, room) {
  let [left, top, width, height] = [0, 0, 0, 0];
  const places = parts.map((part) => {
    if (left && left + part.width > room) [left, top] = [0, height + GAP];
    const place = { ...part, left, top };
    [width, height] = [Math.max(width, left + part.width), Math.max(height, top + part.height)];
    left += part.width + 2 * GAP;
    return place;
  });
  return { places, width, height };
}

/** The control point, in the edge's own frame, of a curve that bends towards the place kept for its label. */
function bendOf(edge, layers) {
  const [from, to] = [layers.node(edge.data("source")), layers.node(edge.data("target"))];
  const label = layers.edge(edge.data("source"), edge.data("target"), edge.id());
  const [x, y, labelX, labelY] = [to.x - from.x, to.y - from.y, label.x - from.x, label.y - from.y];
  const length = Math.hypot(x, y);
  // A curve goes half way to its control point. Only one that skips a layer has nodes to get round.
  const pull = label.points.length > 3 ? 2 : 1;
  return { along: (labelX * x + labelY * y) / length ** 2, aside: (pull * (labelY * x - labelX * y)) / length };
}
