// Steps through a round, one shot at a time. Without it, every shot's board is on the page.

// Milliseconds.
const SHOT = 1600;
const SLIDE = 450;

const frames = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".frame")]);
const slider = /** @type {HTMLInputElement} */ (document.getElementById("shot"));
const play = /** @type {HTMLElement} */ (document.getElementById("play"));
const playLabel = play.textContent;
let shown = 0;
let timer = 0;

/** @param {number} wanted */
function show(wanted) {
  const index = Math.min(Math.max(wanted, 0), frames.length - 1);
  frames.forEach((frame, own) => (frame.hidden = own !== index));
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) slide(frames[shown], frames[index]);
  shown = index;
  slider.valueAsNumber = index + 1;
  if (index === frames.length - 1) stop();
}

/**
 * Moves each disc from where it was. One that was not on the board fades in.
 * @param {Element} from
 * @param {Element} to
 */
function slide(from, to) {
  /** @type {(disc: any) => DOMMatrix} */
  const place = (disc) => disc.querySelector(".disc").transform.baseVal[0].matrix;
  for (const disc of to.querySelectorAll("[data-disc]")) {
    const before = from.querySelector(`[data-disc="${disc.getAttribute("data-disc")}"]`);
    const [was, is] = [place(before ?? disc), place(disc)];
    const translate = `${was.e - is.e}px ${was.f - is.f}px`;
    disc.animate({ translate, opacity: before ? 1 : 0, offset: 0 }, { duration: SLIDE, easing: "ease-out" });
  }
}

function stop() {
  clearInterval(timer);
  timer = 0;
  play.textContent = playLabel;
}

/** @param {number} index */
function stepTo(index) {
  stop();
  show(index);
}

play.addEventListener("click", () => {
  if (timer) return stop();
  timer = setInterval(() => show(shown + 1), SHOT);
  play.textContent = play.dataset.stop ?? "";
  show(shown === frames.length - 1 ? 0 : shown + 1);
});
slider.addEventListener("input", () => stepTo(slider.valueAsNumber - 1));
document.getElementById("earlier")?.addEventListener("click", () => stepTo(shown - 1));
document.getElementById("later")?.addEventListener("click", () => stepTo(shown + 1));
slider.parentElement?.removeAttribute("hidden");
show(0);
