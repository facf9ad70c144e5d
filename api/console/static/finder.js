// The search field in the bar.
const field = document.querySelector("[data-finder] input[type=search]");

document.addEventListener("keydown", (event) => {
  if (field && event.key === "/" && !event.target.closest("input, textarea, select, dialog")) {
    event.preventDefault();
    field.focus();
  }
});
