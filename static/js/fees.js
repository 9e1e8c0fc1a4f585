// Ticks fees without leaving the page, and follows the other organizers' ticks.
const form = document.getElementById("fees");
const list = document.getElementById("fee-list");
const problem = document.getElementById("fee-problem");
const DOUBLE_TAP_MS = 600;
let lastTap = {};
let queue = Promise.resolve(); // one request at a time, so that an older list never replaces a newer one

async function load(options) {
  const response = await fetch(form.action, { ...options, signal: AbortSignal.timeout(15000) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById("fee-list");
  if (fresh.innerHTML !== list.innerHTML) {
    const focused = list.contains(document.activeElement) && document.activeElement.value;
    list.replaceChildren(...fresh.childNodes);
    if (focused) list.querySelector(`[value="${focused}"]`)?.focus({ preventScroll: true });
  }
  return page.querySelector(".notice.error[role=status]")?.textContent;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = event.submitter;
  // The answer can come between the two taps of a double tap, and the second would take the tick back.
  if (button.value === lastTap.member && event.timeStamp - lastTap.at < DOUBLE_TAP_MS) return;
  lastTap = { member: button.value, at: event.timeStamp };
  const body = new URLSearchParams(new FormData(form));
  body.set(button.name, button.value);
  button.classList.add("sending");
  problem.hidden = true;
  queue = queue.then(async () => {
    const message = await load({ method: "POST", body }).catch(() => problem.dataset.failed);
    button.classList.remove("sending");
    if (message) Object.assign(problem, { textContent: message, hidden: false });
  });
});

function follow() {
  // A failed look needs no warning: the next one makes up for it.
  queue = queue.then(() => document.hidden || load()).catch(() => {}).then(() => setTimeout(follow, 10000));
}
setTimeout(follow, 10000);
