/** Remembers how far down a lesson the reader is, and goes back there for the address `#tiza-resume`. */

import { page, t } from "../page.js";
import { element } from "../reading/elements.js";
import { host } from "./host.js";
import { Saved } from "./store.js";

export const POSITION = "position";
const RESUME = "#tiza-resume";
const PAUSE = 400;

/** Point the link at the lesson that was last open, or hide it if none was. @param {HTMLAnchorElement} link */
export function offerToResume(link) {
  const { places, root } = page();
  const visited = places.map((place) => ({ ...place, at: new Saved(POSITION, place.id).get().at }));
  const [last] = visited.filter(({ at }) => at > 0).sort((a, b) => b.at - a.at);
  link.hidden = !last;
  if (!last) return;
  link.href = root + last.url + RESUME;
  link.textContent = t("progress.resume", { title: last.title });
}

/** On the cover, going on comes before starting. @param {HTMLElement} root */
export function resumeFromCover(root) {
  const start = root.querySelector(".cover .start a");
  const link = element("a", { class: "button primary", "data-resume": "" });
  if (start) offerToResume(link);
  if (!start || link.hidden) return;
  start.classList.remove("primary");
  start.before(link);
}

/** @param {AbortSignal} signal */
export function trackPosition(signal) {
  const saved = new Saved(POSITION);
  const lesson = page().page;
  const url = location.href.replace(/#.*/, "");
  const root = document.documentElement;
  const headings = [...document.querySelectorAll("main :is(h2, h3)[id]")];

  /** @param {{anchor?: string, fraction?: number}} place */
  const save = (place) => {
    saved.update(place);
    host()?.position({ page: lesson, url, anchor: saved.get().anchor ?? "" });
  };

  if (location.hash === RESUME) {
    // A heading that was reworded, or is of another language, leaves only the fraction to go by.
    const { anchor, fraction = 0 } = saved.get();
    const heading = headings.find(({ id }) => id === anchor);
    requestAnimationFrame(() => {
      if (heading) heading.scrollIntoView({ behavior: "instant" });
      else scrollTo({ top: fraction * root.scrollHeight, behavior: "instant" });
    });
  }
  save({});

  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const measure = () => {
    const passed = headings.findLast((heading) => heading.getBoundingClientRect().top < innerHeight / 3);
    save({ anchor: passed?.id ?? "", fraction: scrollY / root.scrollHeight });
  };
  const scrolled = () => {
    clearTimeout(timer);
    timer = setTimeout(measure, PAUSE);
  };
  addEventListener("scroll", scrolled, { signal, passive: true });
  signal.addEventListener("abort", () => clearTimeout(timer));
}
