// Narrows the free names as one is typed.
import { fold } from "./typing.js";

const typed = document.getElementById("own-name");
typed.addEventListener("input", () => {
  const wanted = fold(typed.value);
  for (const name of document.querySelectorAll(".free-names button")) name.hidden = !name.dataset.search.includes(wanted);
});
