// The phone's own share sheet where there is one. Plain HTTP has none, and there the link opens LINE.
document.addEventListener("click", (event) => {
  if (event.target.id !== "share" || !navigator.share) return;
  event.preventDefault();
  navigator.share({ text: document.getElementById("result-text").textContent }).catch((error) => {
    if (error.name !== "AbortError") document.getElementById("as-text").open = true;
  });
});
