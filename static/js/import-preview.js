// Keeps an import's preview in step with its choices. Without it, "Read it again" does the same.

document.addEventListener("change", (event) => {
  const control = /** @type {HTMLInputElement} */ (event.target);
  const form = control.form;
  if (!form) return;
  if (control.matches("[data-rereads]")) {
    form.requestSubmit(/** @type {HTMLButtonElement} */ (form.querySelector("[data-reread]")));
  }
  const count = form.querySelector("[data-ticked]");
  if (count) count.textContent = String(form.querySelectorAll("[name=line]:checked").length);
});
