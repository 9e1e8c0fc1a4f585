// What this phone has yet to tell the server, in order. It outlives a reload, and the server counts a repeat once.
const TIMEOUT_MS = 8000;
const SLOW_MS = 1500;
const { game, csrf } = document.getElementById("connection").dataset;
const unsent = document.getElementById("unsent");
const KEY = `nenkan-live:${game}`;

export const waiting = JSON.parse(localStorage.getItem(KEY) ?? "[]");
export const answers = new EventTarget();
let isSending = false;

export function ask(url, body) {
  const post = body === undefined ? {} : { method: "POST", body: new URLSearchParams(body), headers: { "X-CSRFToken": csrf } };
  return fetch(url, { ...post, signal: AbortSignal.timeout(TIMEOUT_MS) });
}

export function send(url, fields) {
  const body = new URLSearchParams(fields);
  body.delete("csrfmiddlewaretoken"); // it would be out of date after signing in again
  waiting.push({ url, body: body.toString() });
  remember();
  flush();
}

const remember = () => (waiting.length ? localStorage.setItem(KEY, JSON.stringify(waiting)) : localStorage.removeItem(KEY));

export async function flush() {
  if (isSending || !waiting.length) return;
  isSending = true;
  const slow = setTimeout(() => (unsent.hidden = false), SLOW_MS);
  const request = waiting[0];
  const answer = await answerTo(request);
  clearTimeout(slow);
  isSending = false;
  unsent.hidden = Boolean(answer);
  if (answer) {
    waiting.shift();
    remember();
  }
  answers.dispatchEvent(new CustomEvent(answer ? "answer" : "silence", { detail: { ...answer, request } }));
  if (answer) flush();
}

async function answerTo({ url, body }) {
  try {
    const response = await ask(url, body);
    if (response.redirected) location.assign(`${new URL(response.url).pathname}?next=${game}`); // signed out
    return await response.json();
  } catch {
    return null;
  }
}

document.getElementById("resend").addEventListener("click", flush);
addEventListener("online", flush);
