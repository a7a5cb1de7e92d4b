// @ts-check
/** A button that ticks every box in the element that it names, or unticks them if all are. */

for (const button of document.querySelectorAll("[data-ticks]")) {
  const list = document.getElementById(button.getAttribute("data-ticks") ?? "");
  const boxes = [...(list?.querySelectorAll("input") ?? [])];
  button.removeAttribute("hidden");
  button.addEventListener("click", () => {
    const checked = !boxes.every((box) => box.checked);
    for (const box of boxes) box.checked = checked;
  });
}
