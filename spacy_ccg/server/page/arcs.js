// Dependencies as arcs over the words, each from a word to the argument in one of its slots.

import { arcKey } from "./difference.js";

// In pixels.
const STEP = 15,
  BEND = 6,
  SPREAD = 4;

function svg(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

/** Each arc stands one level above the highest shorter arc that it shares a stretch with. */
function levelled(dependencies, length) {
  const tops = new Array(length).fill(0);
  const size = (arc) => Math.abs(arc.predicate - arc.argument);
  return dependencies
    .toSorted((a, b) => size(a) - size(b))
    .map((arc) => {
      const [start, end] = [arc.predicate, arc.argument].sort((a, b) => a - b);
      const level = 1 + Math.max(0, ...tops.slice(start, end));
      tops.fill(level, start, end);
      return { ...arc, level };
    });
}

/** Where each arc meets each of its words. Lower arcs meet further out, so that they nest. */
function feet(arcs, centres) {
  const ends = arcs.flatMap((arc) => [
    { arc, name: "from", word: arc.predicate, side: Math.sign(arc.argument - arc.predicate) },
    { arc, name: "to", word: arc.argument, side: Math.sign(arc.predicate - arc.argument) },
  ]);
  for (const [word, own] of Map.groupBy(ends, (end) => end.word)) {
    own.sort((a, b) => a.side / a.arc.level - b.side / b.arc.level);
    own.forEach(
      ({ arc, name }, at) => (arc[name] = centres[word] + SPREAD * (2 * at + 1 - own.length)),
    );
  }
}

/** `centres` has the middle of each word, from the left edge. */
export function drawArcs({ words, dependencies }, centres, isNew) {
  const arcs = levelled(dependencies, words.length);
  feet(arcs, centres);
  const base = STEP * Math.max(0, ...arcs.map((arc) => arc.level)) + STEP;
  const groups = arcs.map((arc) => {
    const { from, to } = arc;
    const [top, bend] = [base - STEP * arc.level - 4, BEND * Math.sign(to - from)];
    const line = `M${from} ${base}V${top + BEND}q0 -${BEND} ${bend} -${BEND}H${to - bend}q${bend} 0 ${bend} ${BEND}V${base - 5}`;
    return svg(
      "g",
      {
        class: isNew(arcKey(arc)) ? "arc new" : "arc",
        "data-words": `${arc.predicate} ${arc.argument}`,
      },
      svg(
        "title",
        {},
        `“${words[arc.argument]}” is argument ${arc.slot} of “${words[arc.predicate]}”`,
      ),
      svg("path", { d: line }),
      svg("path", { class: "head", d: `M${to} ${base}l-3 -6h6z` }),
      svg("text", { x: (from + to) / 2, y: top + 3.5 }, arc.slot),
    );
  });
  return svg("svg", { height: base }, ...groups);
}
