// Links, dropped and picked files, the keyboard on screen, and the keys that the browser would take.

import { raiseCurtain } from "./curtain.js";
import { announce, wake } from "./news.js";
import { isBehind, receive } from "./store.js";

/** The field is never empty, or a phone would send no backspace. */
const FILLER = "\u200b".repeat(64);
const frame = { isTyping: false, isOverText: false, hasUnsavedWork: false };
let canvas, keyboard, picked;
let isTouched = false;
let typed = FILLER;

export const address = () => location.origin + location.pathname;

/** It is then taken out of the address, so that a reload goes to the menu and Continue. */
function followLink() {
  if (!location.search && !location.hash) return;
  announce({ link: location.href });
  history.replaceState(null, "", address());
}

const unreadable = (error) => announce({ trouble: ["It could not be opened", error.message] });

function openFiles(event, [file]) {
  if (!file) return;
  event.preventDefault();
  receive(file).then((path) => announce({ file: path }), unreadable);
}

export function pickFile(accept) {
  const picker = Object.assign(document.createElement("input"), { type: "file" });
  // A tablet greys out every extension that it does not know.
  if (!isTouched) picker.accept = accept;
  const choose = (path) => {
    picked = path;
    wake();
  };
  picker.onchange = () => receive(picker.files[0]).then(choose, unreadable);
  picker.oncancel = () => choose("");
  picked = undefined;
  picker.click();
}

export function pickedFile() {
  const path = picked;
  picked = undefined;
  return path;
}

function isGamesKey({ key, ctrlKey, metaKey }) {
  if (ctrlKey || metaKey) return ["a", "d", "g", "o", "s", "y", "z"].includes(key.toLowerCase());
  return !["F11", "F12"].includes(key);
}

function raiseKeyboard() {
  if (document.activeElement === keyboard) return;
  keyboard.value = typed = FILLER;
  keyboard.focus();
}

/** Predictive keyboards rewrite whole words, so what changed is sent, and not the keys. */
function sendTyping() {
  const [before, now] = [[...typed], [...keyboard.value]];
  let same = 0;
  while (same < before.length && before[same] === now[same]) same++;
  before.slice(same).forEach(() => announce({ key: "Backspace" }));
  if (now.length > same) announce({ typed: now.slice(same).join("") });
  typed = keyboard.value ||= FILLER;
}

export function endFrame(caret, isOverText, hasUnsavedWork) {
  raiseCurtain();
  if (caret && isTouched) {
    // The browser scrolls the field clear of the keyboard.
    Object.assign(keyboard.style, { left: `${caret[0]}px`, top: `${caret[1]}px` });
    if (!frame.isTyping) raiseKeyboard();
  } else if (frame.isTyping && document.activeElement === keyboard) {
    canvas.focus();
  }
  Object.assign(frame, { isTyping: Boolean(caret), isOverText, hasUnsavedWork });
}

export function listen(target) {
  [canvas, keyboard] = [target, document.querySelector("#keyboard")];
  const keep = (event) => event.preventDefault();
  for (const kind of ["contextmenu", "wheel", "touchstart"]) canvas.addEventListener(kind, keep, { passive: false });
  canvas.addEventListener("keydown", (event) => isGamesKey(event) && keep(event));
  canvas.addEventListener("pointerdown", (event) => (isTouched = event.pointerType === "touch"));
  // Safari raises the keyboard only from within a touch.
  canvas.addEventListener("touchend", () => frame.isOverText && raiseKeyboard());
  keyboard.addEventListener("input", sendTyping);
  keyboard.addEventListener("keydown", ({ key }) => ["Enter", "Escape"].includes(key) && announce({ key }));
  // The field takes what is pasted into it, and the program must not take it too.
  keyboard.addEventListener("paste", (event) => event.stopPropagation());
  addEventListener("dragover", keep);
  addEventListener("drop", (event) => openFiles(event, event.dataTransfer.files));
  addEventListener("paste", (event) => openFiles(event, event.clipboardData.files));
  for (const kind of ["copy", "cut", "paste"]) addEventListener(kind, wake);
  addEventListener("hashchange", followLink);
  addEventListener("beforeunload", (event) => (frame.hasUnsavedWork || isBehind()) && keep(event));
  followLink();
}
