// English and Korean. Each page adds its own words; the choice is remembered by the browser.

import { h } from "./dom.js";

const LANGUAGES = ["en", "ko"];
const words = {};
const listeners = [];

export let language = localStorage.getItem("language") ?? (navigator.language.startsWith("ko") ? "ko" : "en");

/** addWords({turn: ["{name} to flick", "{name} 차례"]}) */
export const addWords = (more) => Object.assign(words, more);

/** The words for a key, with {values} filled in. A key with no words stands for itself. */
export function t(key, values = {}) {
  const text = Object.hasOwn(words, key) ? words[key][LANGUAGES.indexOf(language)] : key;
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** Picks from a text that the server sent in both languages: {en, ko}. */
export const said = (text) => text[language];

/** Calls `draw` now and at each change of language. Elements with data-t="key" follow by themselves. */
export function onLanguage(draw) {
  listeners.push(draw);
  translate();
  draw();
}

export function languageSwitch() {
  const onclick = () => {
    language = language === "en" ? "ko" : "en";
    localStorage.setItem("language", language);
    translate();
    listeners.forEach((draw) => draw());
  };
  return h("button", { id: "language", class: "quiet", "data-t": "otherLanguage", onclick }, t("otherLanguage"));
}

function translate() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-t]")) element.textContent = t(element.dataset.t);
}

addWords({
  otherLanguage: ["한국어", "English"],
  red: ["Red", "빨강"],
  yellow: ["Yellow", "노랑"],
  green: ["Green", "초록"],
  blue: ["Blue", "파랑"],
  purple: ["Purple", "보라"],
  orange: ["Orange", "주황"],
  pink: ["Pink", "분홍"],
  black: ["Black", "검정"],
  white: ["White", "하양"],
  grey: ["Grey", "회색"],
  brown: ["Brown", "갈색"],
  classroom: ["classroom", "교실"],
  kitchen: ["kitchen", "부엌"],
  canteen: ["canteen", "식당"],
  gym: ["gym", "체육관"],
  lounge: ["lounge", "휴게실"],
  caught: ["Caught", "잡힘"],
  undo: ["Undo", "되돌리기"],
  unreachable: ["tableref is not answering. Is it still running?", "tableref가 응답하지 않습니다. 실행 중인가요?"],
});
