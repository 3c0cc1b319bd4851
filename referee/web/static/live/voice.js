// Says the calls aloud.

import { language } from "../shared/lang.js";

const LONGEST_QUEUE = 4;
let queued = 0;

export const muted = () => localStorage.getItem("muted") === "yes";

export function toggleSound() {
  localStorage.setItem("muted", muted() ? "no" : "yes");
  window.speechSynthesis?.cancel();
}

/** Only a voice on this computer: the others send the words, players' names and all, to the internet. */
export const voice = () =>
  window.speechSynthesis?.getVoices().find(({ lang, localService }) => localService && lang.startsWith(language));

export function say(text) {
  if (!text || muted() || !voice()) return;
  if (queued >= LONGEST_QUEUE) speechSynthesis.cancel(); // old news must not hold up the latest
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), {
    voice: voice(),
    lang: voice().lang,
    rate: 1.05,
  });
  utterance.onend = utterance.onerror = () => queued--;
  queued++;
  speechSynthesis.speak(utterance);
}
