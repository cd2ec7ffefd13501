// A sentence's readings: asking for them, stepping through them, and correcting.

import { oneAtATime } from "./asking.js";
import { attempt, byId, percent } from "./dom.js";
import { ask } from "./server.js";
import { changeSentence, current, look, onChange, view } from "./work.js";

// The server's offer for each state of a sentence: readings, candidates and explanations.
let offers = new WeakMap();

export const offerFor = (sentence) => offers.get(sentence);

/** The sentence with one of an offer's readings as its derivation. */
function choosing(sentence, offer, changes) {
  const { derivation } = offer.readings[offer.chosen];
  const next = { ...sentence, derivation, is_edited: true, is_checked: false, ...changes };
  offers.set(next, offer);
  return next;
}

/** Parse the current sentence again, with the constraints that `edit` makes of its own. */
export function constrain(edit) {
  const [{ key }, place] = [current(), view.place];
  return attempt("correction-message", () =>
    changeSentence(key, async (sentence) => {
      const constraints = edit(sentence.constraints);
      const offer = await ask("correct", { sentence, constraints, nbest: view.nbest });
      return choosing(sentence, offer, { constraints });
    }).catch((error) => {
      throw current().key === key ? error : new Error(`Sentence ${place + 1}: ${error.message}`);
    }),
  );
}

function step(by) {
  attempt("correction-message", () =>
    changeSentence(current().key, async (sentence) => {
      const offer =
        offers.get(sentence) ?? (await ask("readings", { sentence, nbest: view.nbest }));
      const chosen = offer.chosen + by;
      if (!offer.readings[chosen]) return sentence;
      return choosing(
        sentence,
        { ...offer, chosen },
        { picked: offer.readings[chosen].derivation },
      );
    }),
  );
}

const askForOffer = oneAtATime("readings-message", async (sentence) => {
  offers.set(sentence, await ask("readings", { sentence, nbest: view.nbest }));
});

byId("previous").onclick = () => step(-1);
byId("next").onclick = () => step(1);
byId("nbest").onchange = ({ target }) => {
  offers = new WeakMap();
  look({ nbest: Number(target.value) });
};

onChange(() => {
  if (!current()) return;
  const offer = offers.get(current());
  if (!offer) askForOffer();
  const { readings = [], chosen = 0 } = offer ?? {};
  byId("rank").textContent = offer ? `Reading ${chosen + 1} of ${readings.length}` : "Reading";
  byId("confidence").textContent = offer
    ? `Confidence ${percent(readings[chosen].confidence)}`
    : "";
  // A button that is really disabled would lose the focus.
  byId("previous").ariaDisabled = chosen === 0;
  byId("next").ariaDisabled = chosen >= readings.length - 1;
  byId("nbest").value = view.nbest;
});
