/** A lesson as a presentation: which slide shows, the bar under it, and the way back to the text. */

import { t } from "../page.js";
import { all, element, REVEAL } from "../reading/elements.js";
import { addressOfSlide, slideInAddress } from "./address.js";
import { cut, isolate, reaches, WIDTH } from "./deck.js";
import { fit } from "./fit.js";
import { watchGestures } from "./gestures.js";

/** @typedef {import("./gestures.js").Command} Command */

const html = document.documentElement;

/** @param {(command: Command) => void} obey */
function makeBar(obey) {
  /** @param {Command} command @param {string} icon @param {string} label */
  const button = (command, icon, label) => {
    const attributes = { type: "button", class: `tool ${icon}`, "aria-label": label, title: label };
    const made = element("button", { ...attributes, "data-slides": command });
    made.addEventListener("click", () => obey(command));
    return made;
  };
  const section = element("p", { class: "slides-section" });
  const count = element("p", { role: "status" });
  const bar = element("nav", { class: "slides-bar", "aria-label": t("slides.present") }, section);
  bar.append(button("previous", "icon-chevron", t("slides.previous")), count);
  bar.append(button("next", "icon-chevron", t("slides.next")));
  if (document.fullscreenEnabled) bar.append(button("full-screen", "icon-expand", t("slides.full-screen")));
  bar.append(button("leave", "icon-close", t("slides.leave")));

  /** @param {Element | null} heading @param {number} number @param {number} total */
  const describe = (heading, number, total) => {
    section.replaceChildren(...(heading?.cloneNode(true).childNodes ?? []));
    count.replaceChildren(
      element("span", { "aria-hidden": "true" }, `${number} / ${total}`),
      element("span", { class: "visually-hidden" }, t("slides.count", { number, count: total })),
    );
    bar.style.setProperty("--through", String((number - 1) / Math.max(1, total - 1)));
  };
  return { bar, describe };
}

/** Lay the whole lesson out at a slide's width, with its fonts, and cut it. @param {HTMLElement} main */
async function measure(main) {
  html.dataset.presenting = "measuring";
  main.style.width = `${WIDTH}px`;
  for (const block of all(main, ":scope > .prose > *")) block.toggleAttribute("data-laid-out", true);
  main.getBoundingClientRect();
  await document.fonts.ready;
  return cut(main);
}

/**
 * Resolves when the presentation is over.
 * @param {HTMLElement} root
 * @param {AbortSignal} pageSignal
 */
export async function present(root, pageSignal) {
  const [main] = all(root, "main");
  const blocks = scrollY > 0 ? all(main, ":scope > .prose > *") : [];
  const reading = blocks.find((block) => block.getBoundingClientRect().bottom > 80);
  const slides = await measure(main);
  const over = new AbortController();
  const signal = AbortSignal.any([pageSignal, over.signal]);
  const stage = element("div", { class: "slides-stage" });
  let current = 0;
  let leavingFullScreen = false;

  /** The first slide that has `target`, or that comes after it. @param {Element} target */
  const slideWith = (target) =>
    slides.findIndex(({ elements }) =>
      elements.some((each) => each.contains(target) || reaches(target, each)),
    );

  /** @param {number} index */
  const go = (index) => {
    current = Math.max(0, Math.min(index, slides.length - 1));
    const slide = slides[current];
    html.dataset.presenting = "slides";
    isolate(main, slide);
    fit(main, stage.getBoundingClientRect(), false);
    describe(current ? (slide.section ?? main.querySelector("h1")) : null, current + 1, slides.length);
    history.replaceState(null, "", addressOfSlide(current + 1));
    if (!bar.contains(document.activeElement)) main.focus({ preventScroll: true });
  };

  /** @type {Record<Command, () => unknown>} */
  const commands = {
    next: () => go(current + 1),
    previous: () => go(current - 1),
    first: () => go(0),
    last: () => go(slides.length),
    blank: () =>
      html.setAttribute("data-presenting", html.dataset.presenting === "blank" ? "slides" : "blank"),
    "full-screen": () => {
      leavingFullScreen = Boolean(document.fullscreenElement);
      (leavingFullScreen ? document.exitFullscreen() : html.requestFullscreen?.())?.catch(() => {});
    },
    leave: () => over.abort(),
  };
  const obey = (/** @type {Command} */ command) => commands[command]();
  const { bar, describe } = makeBar(obey);
  root.append(stage, bar);
  main.tabIndex = -1;
  watchGestures(obey, signal);

  // In full screen the browser keeps Escape for itself, and this is all that the page hears of it.
  const screenChanged = () => document.fullscreenElement || leavingFullScreen || over.abort();
  document.addEventListener("fullscreenchange", screenChanged, { signal });
  const addressChanged = () => {
    const target = document.querySelector("main :target");
    if (slideInAddress()) go(slideInAddress() - 1);
    else if (target && location.hash && slideWith(target) >= 0) go(slideWith(target));
    else over.abort();
  };
  addEventListener("hashchange", addressChanged, { signal });
  addEventListener("resize", () => fit(main, stage.getBoundingClientRect(), false), { signal });
  const growth = new ResizeObserver(() =>
    requestAnimationFrame(() => signal.aborted || fit(main, stage.getBoundingClientRect(), true)),
  );
  for (const part of main.children) growth.observe(part);

  const wanted = slideInAddress() ? slideInAddress() - 1 : reading ? slideWith(reading) : 0;
  if (!slideInAddress()) {
    // Back then leaves the slides. It must not find an anchor there, which would only turn to its slide.
    history.replaceState(history.state, "", location.pathname + location.search);
    history.pushState(null, "", addressOfSlide(1));
  }
  if (!signal.aborted) {
    go(wanted < 0 ? slides.length : wanted);
    await new Promise((resume) => signal.addEventListener("abort", resume));
  }

  growth.disconnect();
  isolate(main);
  delete html.dataset.presenting;
  for (const name of ["style", "tabindex", "data-scrolls", "data-layout"]) main.removeAttribute(name);
  stage.remove();
  bar.remove();
  if (document.fullscreenElement) document.exitFullscreen();
  if (pageSignal.aborted) return;
  if (slideInAddress()) history.replaceState(null, "", location.pathname + location.search);
  const [shown] = slides[current].elements;
  shown.dispatchEvent(new Event(REVEAL, { bubbles: true }));
  shown.scrollIntoView();
  all(root, "[data-action=present]")[0]?.focus({ preventScroll: true });
}
