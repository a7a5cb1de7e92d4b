// A button with data-copies="ID" copies that box's text.
// The Clipboard API is not there on plain http, which is what a hall has.

for (const button of /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("[data-copies]"))) {
  button.hidden = false;
  button.addEventListener("click", () => {
    /** @type {HTMLInputElement} */ (document.getElementById(button.dataset.copies ?? "")).select();
    if (document.execCommand("copy")) button.textContent = button.dataset.done ?? "";
  });
}
