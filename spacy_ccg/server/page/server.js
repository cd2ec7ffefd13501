// Requests to the server, with errors that can be shown as they are.

const UNREACHABLE = "The server cannot be reached. Is spacy-ccg serve running? Your work is kept.";

/** A message of the library's, as a sentence and without token numbers. */
export function plainly(message) {
  const text = message.replace(/ \(tokens \d+:\d+\)/g, "");
  return text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

async function request(path, options) {
  let response, answer;
  try {
    response = await fetch(path, options);
    answer = await response.json();
  } catch {
    throw new Error(UNREACHABLE);
  }
  if (!response.ok) throw new Error(plainly(answer.detail));
  return answer;
}

export const formatNames = () => request("formats");

export function ask(route, question) {
  const headers = { "Content-Type": "application/json" };
  return request(`page/${route}`, { method: "POST", headers, body: JSON.stringify(question) });
}
