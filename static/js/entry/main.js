// The entry form's life: every change is kept as a draft, and saving hands the draft to the server.
import { ageOf, allDrafts, drop, isOld, keep, send, sessionOf, typedAt } from "../drafts.js";
import { setWinCount, showExtras } from "./extras.js";
import { announceChange, byId, fields, form, rowCount, rowsFromDealer, seatField } from "./form.js";
import "./picker.js";
import { isComplete, showScores } from "./scores.js";
import { nameOf, showSeats } from "./seats.js";

const SLOW_MS = 2500;
const url = location.pathname + location.search;
const problem = byId("problem");
let draft = newDraft();
const isHeld = () => ["waiting", "blocked"].includes(draft.state);

function newDraft() {
  // A cached copy of this page would repeat its token. Plain HTTP has no crypto.randomUUID.
  if (!("bound" in form.dataset)) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    fields.token.value = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }
  return { token: fields.token.value, url, startedAt: Date.now(), state: "typing" };
}

function show() {
  showSeats();
  showScores();
  showExtras();
  fields.age.value = draft.summary ? ageOf(draft) : 0;
  byId("table").classList.add("stale");
  byId("table").dispatchEvent(new Event("preview"));
  document.dispatchEvent(new Event("drafts-changed"));
}

function keepDraft(state, submitter) {
  if (!draft.summary) draft.startedAt = Date.now();
  const scored = rowsFromDealer().filter((row) => seatField(row, "score").value);
  draft.summary = scored.map((row) => `${nameOf(row) ?? "?"} ${seatField(row, "score").value}`).join(" / ");
  draft.fields = [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken");
  if (submitter?.name) draft.fields.push([submitter.name, submitter.value]);
  draft.state = state;
  keep(draft);
}

function put(entries) {
  const values = new URLSearchParams(entries);
  setWinCount(Number(values.get("yakuman-TOTAL_FORMS")));
  for (const field of fields) {
    if (field.type === "checkbox") field.checked = values.getAll(field.name).includes(field.value);
    else if (field.matches("input, select") && values.has(field.name)) field.value = values.get(field.name);
  }
}

// A draft from another night or session is not put into this form unasked. The outbox lists it.
function belongsHere(each) {
  const isThisSession = ["", fields.session.value].includes(sessionOf(each));
  return each.url === url && isThisSession && !isOld(each) && ["typing", "refused"].includes(each.state);
}

function restore() {
  allDrafts().filter((each) => !each.summary && isOld(each)).forEach(drop);
  const fitting = allDrafts().filter((each) => each.fields.filter(([name]) => name.endsWith("-player")).length === rowCount);
  const found = fitting.find((each) => `#${each.token}` === location.hash) ?? fitting.findLast(belongsHere);
  history.replaceState(null, "", url);
  if (!found || "bound" in form.dataset) return;
  draft = found;
  put(draft.fields);
  byId("restored").hidden = !draft.summary;
  byId("typed-at").textContent = typedAt(draft);
  showWaiting();
}

// The next game's first tap must not type over one that is still on its way.
function lock() {
  for (const part of form.querySelectorAll("#table, .extras, #wins, .panel")) part.inert = isHeld();
}

function showWaiting() {
  lock();
  byId("held").hidden = !isHeld();
  byId("restored").hidden ||= isHeld();
  byId("waiting").hidden = draft.state !== "waiting";
  byId("no-connection").hidden = Boolean(draft.cause);
  byId("held-up").hidden = !draft.cause;
  byId("cause").textContent = draft.cause ?? "";
}

function showAnswer(answer) {
  if (answer.overtaken) return;
  if (answer.saved) return location.replace(answer.saved);
  showWaiting();
  if (answer.problem) problem.innerHTML = answer.problem;
  showSeats();
  document.dispatchEvent(new Event("drafts-changed"));
  (draft.state === "blocked" ? byId("outbox") : byId("save")).scrollIntoView({ block: "nearest" });
}

async function save(submitter) {
  if (!isComplete()) {
    problem.replaceChildren(Object.assign(document.createElement("p"), { className: "notice error", textContent: problem.dataset.incomplete }));
    return;
  }
  keepDraft("waiting", submitter);
  lock();
  byId("save").disabled = true;
  const sent = draft;
  const slow = setTimeout(showWaiting, SLOW_MS);
  const answer = await send(sent);
  clearTimeout(slow);
  if (sent !== draft) return document.dispatchEvent(new Event("drafts-changed")); // the next game has been begun
  byId("save").disabled = Boolean(answer.saved && !answer.overtaken);
  showAnswer(answer);
}

form.addEventListener("input", (event) => {
  if (problem.contains(event.target)) return;
  // A question and its answers were about the values before this change.
  problem.replaceChildren();
  keepDraft("typing");
  showWaiting();
  show();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  save(event.submitter);
});
form.addEventListener("click", (event) => event.target.matches("[data-discard]") && drop(draft));
document.addEventListener("draft-answered", (event) => {
  if (!event.detail.answer.overtaken) Object.assign(draft, { state: event.detail.draft.state, cause: event.detail.draft.cause });
  if (draft.state === "waiting") showWaiting();
  else showAnswer(event.detail.answer);
});

byId("discard").addEventListener("click", (event) => {
  if (!confirm(event.target.dataset.confirm)) return;
  drop(draft);
  location.replace(url);
});
byId("take-back").addEventListener("click", () => {
  announceChange();
  byId("restored").hidden = byId("save").disabled = false;
});
// What has been typed goes along to another session of the night.
document.querySelector(".appbar .menu")?.addEventListener("click", ({ target }) => {
  const link = target.closest(`a[data-players="${rowCount}"]`);
  if (!link || !draft.summary || isHeld()) return;
  draft.url = link.pathname + link.search;
  fields.session.value = new URLSearchParams(link.search).get("session");
  keepDraft("typing");
});
// Without a connection no new page can be fetched, so this one is cleared, keeping its players.
byId("next-game")?.addEventListener("click", () => {
  for (const field of form.querySelectorAll(".seat [inputmode], .panel input, .panel select")) {
    if (field.type === "checkbox") field.checked = false;
    else field.value = "";
  }
  setWinCount(0);
  fields.seats_confirmed.value = "";
  delete form.dataset.bound;
  draft = newDraft();
  byId("typed-at").textContent = "";
  problem.replaceChildren();
  byId("save").disabled = false;
  showWaiting();
  show();
  scrollTo(0, 0);
});

form.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.successful) byId("table").classList.remove("stale");
  showSeats();
});
form.addEventListener("htmx:sendError", () => form.querySelectorAll("[data-result]").forEach((result) => result.replaceChildren()));
addEventListener("online", show);
addEventListener("hashchange", () => location.reload());

restore();
show();
// The preview needs htmx to have started.
addEventListener("load", () => {
  show();
  if (draft.state === "refused") save(); // to be asked the server's question again
});
