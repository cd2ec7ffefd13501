// Fetching what follows from the state, such as readings and DRSs, without piling up requests.

import { attempt } from "./dom.js";
import { current, redraw } from "./work.js";

/**
 * A function that starts `task` for the current sentence, unless it is running or has just failed
 * for that sentence. Its end draws the page again, which asks for whatever is current by then.
 */
export function oneAtATime(messageId, task) {
  let isRunning = false;
  let failed = null;
  return () => {
    const sentence = current();
    if (isRunning || sentence === failed) return;
    [isRunning, failed] = [true, null];
    attempt(messageId, async () => {
      try {
        await task(sentence);
      } catch (error) {
        failed = sentence;
        if (sentence === current()) throw error;
      } finally {
        isRunning = false;
        redraw();
      }
    });
  };
}
