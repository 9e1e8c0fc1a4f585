// Games that this phone holds until the server has them.
// A draft is {token, url, fields, summary, startedAt, state}; its state is typing, waiting, refused or blocked.
// It also keeps its session's `heading` and the players that the form `offered`. It `mayBeStored` from when it is sent
// until it is refused, and has a `cause` if the server has said why it cannot store games now.

const PREFIX = `nenkan.${document.getElementById("outbox").dataset.club}.`;
const PATIENCE_MS = 12000;
const OLD_AFTER_S = 6 * 3600;

export function allDrafts() {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => JSON.parse(localStorage.getItem(key)))
    .sort((one, other) => one.startedAt - other.startedAt);
}

export function keep(draft) {
  localStorage.setItem(PREFIX + draft.token, JSON.stringify(draft));
}

export function drop(draft) {
  localStorage.removeItem(PREFIX + draft.token);
}

// The server dates a game by how long ago it was begun, so a phone with a wrong clock cannot misfile it.
export function ageOf(draft) {
  return Math.max(0, Math.round((Date.now() - draft.startedAt) / 1000));
}

export const isOld = (draft) => ageOf(draft) > OLD_AFTER_S;
export const sessionOf = (draft) => new URLSearchParams(draft.fields).get("session");

// Empty for a draft from this evening.
export function typedAt(draft) {
  const format = { month: "long", day: "numeric", hour: "numeric", minute: "2-digit" };
  return isOld(draft) ? `(${new Date(draft.startedAt).toLocaleString(document.documentElement.lang, format)})` : "";
}

// The page that would confirm a save may fail to load, and the offline copy then has to.
export const noteSaved = (draft) => sessionStorage.setItem(`${PREFIX}saved`, draft.summary);

export function takeSavedNote() {
  const summary = sessionStorage.getItem(`${PREFIX}saved`);
  sessionStorage.removeItem(`${PREFIX}saved`);
  return summary;
}

// Sends a draft and updates its state. Resolves to the server's {saved}, {problem} or {cause}, or to {} without an answer.
export async function send(draft, patience = PATIENCE_MS) {
  const body = new URLSearchParams(draft.fields);
  body.set("age", ageOf(draft));
  body.set("csrfmiddlewaretoken", document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1]);
  const sent = JSON.stringify(draft.fields);
  let answer = {};
  let state = "waiting";
  try {
    const options = { method: "POST", body, headers: { Accept: "application/json" }, signal: AbortSignal.timeout(patience) };
    const response = await fetch(draft.url, options);
    if (response.redirected || [403, 404].includes(response.status)) state = "blocked";
    else answer = await response.json();
  } catch {
    // No connection, or no server behind it: the draft waits.
  }
  // The draft may have been taken back, or discarded, while the request was out.
  const kept = allDrafts().find((other) => other.token === draft.token);
  if (JSON.stringify(kept?.fields) !== sent || kept.state === "typing") return { ...answer, overtaken: true };
  draft.state = answer.saved ? "saved" : answer.problem ? "refused" : state;
  draft.cause = answer.cause;
  draft.mayBeStored &&= !answer.problem;
  if (answer.saved) drop(draft);
  else keep(draft);
  return answer;
}
