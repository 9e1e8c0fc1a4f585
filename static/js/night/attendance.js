// Finding names in the list of who came, and adding a newcomer to it.
import { fold, isEnter } from "../typing.js";

const [find, names, add, headCount] = ["find", "names", "add", "head-count"].map((id) => document.getElementById(id));
const shownNames = () => [...names.children].filter((label) => !label.hidden);
const nameIn = (label) => label.querySelector("span").firstChild.textContent;

function show() {
  const wanted = fold(find.value);
  for (const label of names.children) label.hidden = !label.dataset.search.includes(wanted);
  add.hidden = !wanted || shownNames().some((label) => fold(nameIn(label)) === wanted);
  add.textContent = add.dataset.pattern.replace("{name}", () => find.value.trim());
  headCount.textContent = headCount.dataset.pattern.replace("{count}", names.querySelectorAll(":checked").length);
}

// After a search the field is cleared and keeps the keyboard, ready for the next name.
function ticked() {
  if (find.value) find.focus();
  find.value = "";
  show();
}

add.addEventListener("click", () => {
  const name = find.value.trim();
  const label = document.getElementById("newcomer").content.firstElementChild.cloneNode(true);
  label.dataset.search = fold(name);
  label.querySelector("input").value = `new:${name}`;
  label.querySelector("span").textContent = name;
  names.prepend(label);
  ticked();
});
names.addEventListener("change", ticked);
find.addEventListener("input", show);
find.addEventListener("keydown", (event) => {
  if (!isEnter(event) || !find.value || shownNames().length !== 1) return;
  shownNames()[0].querySelector("input").checked = true;
  ticked();
});
show();
