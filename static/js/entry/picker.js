// Choosing a player for a seat. It stays open until every seat is taken.
import { fold, isEnter } from "../typing.js";
import { announceChange, byId, fill, form, rows, rowsFromDealer, seatField } from "./form.js";
import { NEWCOMER, TILES, nameOf, windName } from "./seats.js";

const dialog = byId("picker");
const search = byId("picker-search");
const add = byId("picker-add");
const buttons = [...dialog.querySelectorAll(".picker-names button")];
let choosingFor = 0;

function open(row) {
  choosingFor = row;
  const order = rowsFromDealer();
  const title = byId("picker-title");
  title.textContent = fill(title.dataset.pattern, { wind: windName(order.indexOf(row)) });
  for (const button of buttons) {
    const wind = order.findIndex((each) => seatField(each, "player").value === button.value);
    if (wind < 0) delete button.dataset.seated;
    else button.dataset.seated = TILES[wind];
  }
  search.value = "";
  filter();
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

function filter() {
  const wanted = fold(search.value);
  for (const button of buttons) button.hidden = !button.dataset.search.includes(wanted);
  add.hidden = !wanted || buttons.some((button) => fold(button.textContent) === wanted);
  add.value = NEWCOMER + search.value.trim();
  add.textContent = fill(add.dataset.pattern, { name: search.value.trim() });
}

function choose(choice) {
  const field = seatField(choosingFor, "player");
  // Choosing someone who is already seated swaps the two.
  const seated = rows.find((row) => seatField(row, "player").value === choice);
  if (seated !== undefined) seatField(seated, "player").value = field.value;
  field.value = choice;
  announceChange();
  const vacant = rowsFromDealer().find((row) => !nameOf(row));
  if (vacant !== undefined) return open(vacant);
  dialog.close();
  rowsFromDealer().map((row) => seatField(row, "score")).find((score) => !score.value)?.focus();
}

form.addEventListener("click", (event) => {
  const seat = event.target.closest(".seat-player")?.parentElement;
  if (seat) open(Number(seat.dataset.row));
});
dialog.addEventListener("click", (event) => {
  if (event.target.matches("button[value]")) choose(event.target.value);
});
byId("picker-close").addEventListener("click", () => dialog.close());
search.addEventListener("input", filter);
search.addEventListener("keydown", (event) => {
  if (!isEnter(event)) return;
  event.preventDefault();
  const found = buttons.filter((button) => !button.hidden);
  if (search.value && found.length === 1) choose(found[0].value);
});
