/** Starts a new event in the browser's own time zone, on its today. */

const zone = /** @type {HTMLSelectElement} */ (document.querySelector("[name=time_zone]"));
const date = /** @type {HTMLInputElement} */ (document.querySelector("[name=date], [name=first_day]"));
const guess = Intl.DateTimeFormat().resolvedOptions().timeZone;
const now = new Date();

if ([...zone.options].some((option) => option.value === guess)) zone.value = guess;
if (!date.value) date.valueAsNumber = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
