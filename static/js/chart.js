// Reads a line chart at the step that is tapped, pointed at or chosen with its slider.

function read(chart, index) {
  const pick = (list) => list.split("|")[index];
  const slider = chart.querySelector("input");
  slider.value = index;
  slider.setAttribute("aria-valuetext", pick(chart.dataset.steps));
  chart.querySelector(".chart-step > b").textContent = pick(chart.dataset.steps);
  for (const end of ["x1", "x2"]) chart.querySelector(".chart-cursor").setAttribute(end, `${pick(chart.dataset.xs)}%`);
  for (const figure of chart.querySelectorAll("[data-values]")) figure.textContent = pick(figure.dataset.values);
}

function follow(event) {
  const frame = event.target.closest("[data-xs] .chart-frame");
  if (!frame) return;
  // The frame's padding holds the labels; the plot is what is left.
  const left = frame.getBoundingClientRect().left + parseFloat(getComputedStyle(frame).paddingLeft);
  const x = (100 * (event.clientX - left)) / frame.firstElementChild.clientWidth;
  const distances = frame.parentElement.dataset.xs.split("|").map((each) => Math.abs(each - x));
  read(frame.parentElement, distances.indexOf(Math.min(...distances)));
}

document.addEventListener("pointerdown", follow);
document.addEventListener("pointermove", follow);
document.addEventListener("input", ({ target }) => {
  if (target.matches(".chart-step > input")) read(target.closest(".chart"), target.value);
});
