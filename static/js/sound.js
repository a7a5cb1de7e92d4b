// @ts-check
/**
 * Sounds the clock's signals, on a page whose body has `data-sound`.
 *
 * When the screen locks, Safari interrupts an AudioContext. Afterwards it may refuse to resume it,
 * or call it running while it plays nothing. So a signal is owed until it has been played to its
 * end, and the first touch after a lock makes a new context.
 */

const TONES = {
  "last-minute": { frequency: 660, seconds: 0.35 },
  horn: { frequency: 220, seconds: 1.6 },
};

/** @type {AudioContext | undefined} */
let audio;
let wasHidden = false;
/** @type {{frequency: number, seconds: number, triedOn?: AudioContext} | null} */
let owed = null;

/** Replaces whatever is owed. @param {keyof typeof TONES | null} signal */
export function owe(signal) {
  owed = signal && audio ? { ...TONES[signal] } : null;
}

/** Plays what is owed, if the browser will now. */
export function sound() {
  const signal = owed;
  if (!signal || audio?.state !== "running" || signal.triedOn === audio) return;
  signal.triedOn = audio;
  navigator.vibrate?.(signal.seconds * 1000);
  const tone = new OscillatorNode(audio, { type: "square", frequency: signal.frequency });
  tone.connect(new GainNode(audio, { gain: 0.15 })).connect(audio.destination);
  tone.addEventListener("ended", () => {
    if (owed === signal) owed = null;
  });
  tone.start();
  tone.stop(audio.currentTime + signal.seconds);
}

function resume() {
  // If it is refused, the next touch tries again.
  if (audio?.state !== "running") audio?.resume().catch(() => {});
}

/** Browsers allow sound only after a touch or a key. */
function onTouch() {
  if (!audio || wasHidden || !["running", "suspended"].includes(audio.state)) {
    audio?.close().catch(() => {});
    audio = new AudioContext();
    wasHidden = false;
  }
  resume();
}

if ("sound" in document.body.dataset) {
  for (const type of ["touchend", "click", "keydown"]) addEventListener(type, onTouch, true);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) wasHidden = true;
    else resume();
  });
}
