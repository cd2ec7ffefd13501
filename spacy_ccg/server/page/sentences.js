// What can be read off a sentence's state.

const parsed = new WeakMap();

/** The chosen derivation, in the format `json`: words, supertags, dependencies, root, reason. */
export function derivationOf(holder) {
  if (!parsed.has(holder)) parsed.set(holder, JSON.parse(holder.derivation));
  return parsed.get(holder);
}

export const wordsOf = (sentence) => sentence.tokens.map(([form]) => form);
export const textOf = (sentence) =>
  sentence.tokens
    .map(([form, , , , , , space]) => (space ? `${form} ` : form))
    .join("")
    .trim();

export const isWhole = (sentence) => derivationOf(sentence).status === "complete";
export const isCorrected = (sentence) =>
  sentence.is_edited && (sentence.constraints.length > 0 || !!sentence.picked);

/** The first and last place of the sentences that have one DRS with the one at `place`. */
export function passageAround(sentences, place) {
  let [first, last] = [place, place];
  while (sentences[first - 1]?.is_continued) first -= 1;
  while (sentences[last].is_continued && sentences[last + 1]) last += 1;
  return [first, last];
}

let keys = 0;

/** A sentence from the server, with the page's own fields. `source` is the input that it came from. */
export function adopted(sentence) {
  const { tokens, constraints, given } = sentence;
  const input = sentence.is_tree_given ? tokens : wordsOf(sentence);
  const source = JSON.stringify([input, constraints, given && JSON.parse(given).root]);
  return {
    ...sentence,
    key: `${Date.now()}.${keys++}`,
    source,
    is_checked: false,
    is_edited: false,
  };
}

/** The sentences of a text that was read again. One whose input is the same keeps its state. */
export function merged(old, fresh) {
  const waiting = Map.groupBy(old, (sentence) => sentence.source);
  return fresh.map(adopted).map((sentence) => {
    const known = waiting.get(sentence.source)?.shift();
    if (!known) return sentence;
    if (!known.is_edited) return { ...sentence, key: known.key };
    return { ...known, is_continued: sentence.is_continued };
  });
}
