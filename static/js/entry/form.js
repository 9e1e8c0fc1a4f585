// The entry form's elements, for the other scripts in this folder.

export const form = document.getElementById("entry");
export const fields = form.elements;
export const rowCount = form.querySelectorAll(".seat").length;
export const rows = [...Array(rowCount).keys()];

export const byId = (id) => document.getElementById(id);
export const seatField = (row, name) => fields[`seat${row}-${name}`];
export const seatElement = (row) => form.querySelector(`.seat[data-row="${row}"]`);
export const rowsFromDealer = () => rows.map((wind) => (wind + Number(fields.dealer.value)) % rowCount);

// Puts values in a translated pattern such as "{amount} over".
export const fill = (pattern, values) => pattern.replace(/\{(\w+)\}/g, (_, name) => values[name]);

// A change made by a script reaches the same listeners as one that is typed.
export const announceChange = () => form.dispatchEvent(new Event("input", { bubbles: true }));
