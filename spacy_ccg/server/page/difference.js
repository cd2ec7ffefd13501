// How one derivation differs from another of the same words.

import { category, span } from "./dom.js";

export const nodeKey = ({ start, end, category }) => `${start} ${end} ${category}`;
export const arcKey = ({ predicate, slot, argument }) => `${predicate} ${slot} ${argument}`;
export const nodesOf = (node) => [node, ...node.children.flatMap(nodesOf)];

/** A test of whether a node or a dependency, by its key, is one that `other` lacks. */
export function newSince(other) {
  if (!other) return () => false;
  const known = new Set([...nodesOf(other.root).map(nodeKey), ...other.dependencies.map(arcKey)]);
  return (key) => !known.has(key);
}

/** An element for each supertag that changed, and for each dependency that came or went. */
export function differences(derivation, other) {
  const { words, supertags } = derivation;
  const tags = [...words.keys()]
    .filter((at) => supertags[at] !== other.supertags[at])
    .map((at) =>
      span(
        "change",
        `${words[at]}: `,
        category(supertags[at]),
        ", not ",
        category(other.supertags[at]),
      ),
    );
  const only = (one, another, className, sign) => {
    const isNew = newSince(another);
    return one.dependencies
      .filter((arc) => isNew(arcKey(arc)))
      .map((arc) =>
        span(className, `${sign} ${words[arc.predicate]} → ${words[arc.argument]} (${arc.slot})`),
      );
  };
  return [
    ...tags,
    ...only(derivation, other, "change gained", "+"),
    ...only(other, derivation, "change lost", "−"),
  ];
}
