const button = document.querySelector("#print");
button?.addEventListener("click", () => print());
// A date that is typed but not yet sent is not on the sheets.
button?.form?.addEventListener("input", ({ target }) => (button.disabled = target.value !== target.defaultValue));
