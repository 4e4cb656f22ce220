/** Play, pause, step and rewind. Python owns the step; the page owns the clock. */

import { all, within } from "../reading/elements.js";

/** @typedef {import("./widget.js").Widget} Widget */

/** With reduced motion, playing is a series of stills this many milliseconds apart. */
const STILL = 900;
/** Time that passes in a hidden tab, or waiting for Python, is not played. */
const LONGEST_TICK = 250;

/** @param {Widget} widget @param {HTMLElement} player @param {HTMLElement} button @param {AbortSignal} signal */
async function play(widget, player, button, signal) {
  const name = player.dataset.player;
  const interval = matchMedia("(prefers-reduced-motion: reduce)").matches ? STILL : 0;
  if ("ended" in player.dataset) widget.send({ type: "set", name, value: 0 });
  let [before, owed, sent] = [performance.now(), 0, 0];
  for (;;) {
    const now = await new Promise(requestAnimationFrame);
    if (signal.aborted || !button.isConnected || widget.figure.dataset.state === "failed") return;
    const perMillisecond = Number(player.dataset.rate) / 1000;
    if (widget.live) owed += Math.min(now - before, LONGEST_TICK) * perMillisecond;
    // If Python cannot keep up, playing slows down, rather than asking for ever more steps at once.
    owed = Math.min(owed, 1 + Math.max(interval, LONGEST_TICK) * perMillisecond);
    before = now;
    if (widget.busy) continue;
    if ("ended" in player.dataset) return;
    if (owed < 1 || now - sent < interval) continue;
    widget.send({ type: "step", name, by: [Math.floor(owed)], flowing: true });
    [owed, sent] = [owed % 1, now];
  }
}

/** @param {Widget} widget @param {AbortSignal} left */
export function watchPlayers(widget, left) {
  let playing = new AbortController();
  const pause = () => {
    playing.abort();
    for (const button of all(widget.view, "[data-action=play][data-on]")) delete button.dataset.on;
  };
  left.addEventListener("abort", pause);
  widget.view.addEventListener("input", (event) => within(event, ".control-player") && pause());
  widget.view.addEventListener("click", async (event) => {
    const [player, button] = [within(event, "[data-player]"), within(event, "[data-action]")];
    if (!player || !button) return;
    const [name, wasPlaying] = [player.dataset.player, "on" in button.dataset];
    pause();
    if (button.dataset.action === "step") widget.send({ type: "single-step", name, by: [1] });
    else if (button.dataset.action === "rewind") widget.send({ type: "set", name, value: 0 });
    else if (!wasPlaying) {
      playing = new AbortController();
      const { signal } = playing;
      button.dataset.on = "";
      await play(widget, player, button, signal);
      if (!signal.aborted) pause();
    }
  });
}
