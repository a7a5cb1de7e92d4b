/** Ignores a second tap on a form that is on its way, so that it cannot make two events. */

const PATIENCE = 3_000;
let sentAt = -PATIENCE;

document.addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < PATIENCE) event.preventDefault();
  else sentAt = event.timeStamp;
});
addEventListener("pageshow", () => (sentAt = -PATIENCE));
