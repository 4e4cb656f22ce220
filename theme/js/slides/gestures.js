/** Keys, clickers and swipes. */

import { within } from "../reading/elements.js";

/** @typedef {"next" | "previous" | "first" | "last" | "blank" | "full-screen" | "leave"} Command */

/** What a clicker sends. These work wherever the focus is. @type {Record<string, Command>} */
const CLICKER = { PageDown: "next", PageUp: "previous", F5: "full-screen" };
/** These are left to a control that has the focus. @type {Record<string, Command>} */
const KEYS = {
  " ": "next",
  ArrowDown: "next",
  ArrowUp: "previous",
  Home: "first",
  End: "last",
  Escape: "leave",
  b: "blank",
  ".": "blank",
  f: "full-screen",
};
const TAKES_KEYS = "input, textarea, select, [contenteditable], [role=tab], .plot";
const TAKES_DRAGS = "input, textarea, [contenteditable], .plot, [data-more], [draggable=true]";
/** Pixels that a finger must travel. */
const SWIPE = 50;

/** @param {(command: Command) => void} obey @param {AbortSignal} signal */
export function watchGestures(obey, signal) {
  /** @type {Command[]} */
  const [right, left] = document.dir === "rtl" ? ["previous", "next"] : ["next", "previous"];
  /** @param {KeyboardEvent} event @param {Command | undefined} command */
  const answer = (event, command) => {
    const taken = document.querySelector("dialog[open], :popover-open");
    if (!command || taken || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    event.preventDefault();
    event.stopPropagation();
    obey(command);
  };
  addEventListener("keydown", (event) => answer(event, CLICKER[event.key]), { capture: true, signal });
  const pressed = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === " " && within(event, "button, summary")) return;
    // Escape is how the keyboard gets out of the code editor.
    if (within(event, event.key === "Escape" ? "[contenteditable]" : TAKES_KEYS)) return;
    const backwards = event.key === " " && event.shiftKey;
    answer(event, backwards ? "previous" : { ...KEYS, ArrowRight: right, ArrowLeft: left }[event.key]);
  };
  addEventListener("keydown", pressed, { signal });

  /** @type {Touch | null} */
  let start = null;
  const touched = (/** @type {TouchEvent} */ event) => {
    start = event.touches.length === 1 && !within(event, TAKES_DRAGS) ? event.touches[0] : null;
  };
  const lifted = (/** @type {TouchEvent} */ { changedTouches: [end] }) => {
    if (!start || (visualViewport?.scale ?? 1) > 1.05) return;
    const [across, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
    if (Math.abs(across) > Math.max(SWIPE, 2 * Math.abs(down))) obey(across < 0 ? right : left);
  };
  addEventListener("touchstart", touched, { passive: true, signal });
  addEventListener("touchend", lifted, { passive: true, signal });
}
