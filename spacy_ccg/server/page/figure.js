// The derivation as a proof: a grid with a column for each word, and a row for each height.

import { drawArcs } from "./arcs.js";
import { differences, newSince, nodeKey } from "./difference.js";
import { byId, category, element, span } from "./dom.js";
import { offerFor } from "./readings.js";
import { derivationOf } from "./sentences.js";
import { plainly } from "./server.js";
import { current, earlier, onChange } from "./work.js";

const ZOOM_STEP = 1.4,
  LARGEST = 2.5;
const [figure, frame, scroller] = ["figure", "frame", "scroller"].map(byId);

// A zoom of null fits the figure to the page.
let zoom = null,
  scale = 1;
let shown, offer, isNew, room;

/** Add the cells of a tree. Gives its height. */
function addCells(node, cells) {
  const height = 1 + Math.max(0, ...node.children.map((child) => addCells(child, cells)));
  if (node.rule === "fragments") return height;
  const [symbol, rule] = offer?.rules[node.rule] ?? [""];
  const cell = element(
    "div",
    {
      className: isNew(nodeKey(node)) ? "node new" : "node",
      title: offer?.glossary[node.category] ?? "",
    },
    element("span", { className: "rule", title: rule ?? "" }, symbol),
    category(node.category),
  );
  Object.assign(cell.dataset, { start: node.start, end: node.end });
  cell.style.gridArea = `${height + 2} / ${node.start + 1} / auto / ${node.end + 1}`;
  cells.push(cell);
  return height;
}

function wordCell(word, place) {
  const cell = element("div", { className: "word" }, word);
  cell.dataset.words = place;
  return cell;
}

/** Categories wrap to fit the room. If that is not enough, the whole figure is scaled down. */
function layOut() {
  if (!shown) return;
  room = scroller.clientWidth;
  figure.querySelector("svg")?.remove();
  figure.style.maxWidth = `${room}px`;
  const words = [...figure.querySelectorAll(".word")];
  const centres = words.map((word) => word.offsetLeft + word.offsetWidth / 2);
  figure.append(drawArcs(derivationOf(shown), centres, isNew));
  scale = zoom ?? Math.min(1, room / figure.offsetWidth);
  figure.style.scale = scale;
  frame.style.width = `${Math.floor(figure.offsetWidth * scale)}px`;
  frame.style.height = `${Math.ceil(figure.offsetHeight * scale)}px`;
  byId("fit").ariaPressed = zoom === null;
}

function zoomTo(next) {
  const middle = (scroller.scrollLeft + scroller.clientWidth / 2) / frame.offsetWidth;
  zoom = next && Math.min(next, LARGEST);
  layOut();
  scroller.scrollLeft = middle * frame.offsetWidth - scroller.clientWidth / 2;
}

/** What the derivation is compared with: the first reading, or what the last change replaced. */
function comparison() {
  if (offer?.chosen) return ["Unlike reading 1:", derivationOf(offer.readings[0])];
  return earlier() ? ["The last step changed:", derivationOf(earlier())] : [];
}

byId("zoom-in").onclick = () => zoomTo(scale * ZOOM_STEP);
byId("zoom-out").onclick = () => zoomTo(scale / ZOOM_STEP);
byId("fit").onclick = () => zoomTo(null);
new ResizeObserver(() => scroller.clientWidth !== room && requestAnimationFrame(layOut)).observe(
  scroller,
);

onChange(() => {
  if (!current() || (current() === shown && offerFor(shown) === offer)) return;
  [shown, offer] = [current(), offerFor(current())];
  const derivation = derivationOf(shown);
  const [title, other] = comparison();
  isNew = newSince(other);
  const cells = derivation.words.map(wordCell);
  addCells(derivation.root, cells);
  figure.replaceChildren(...cells);
  figure.style.setProperty("--words", derivation.words.length);
  layOut();
  const changes = other ? differences(derivation, other) : [];
  byId("difference").replaceChildren(...(changes.length ? [span("hint", title), ...changes] : []));
  const { reason } = derivation;
  byId("reason").textContent = reason ? `There is no whole derivation. ${plainly(reason)}` : "";
});
