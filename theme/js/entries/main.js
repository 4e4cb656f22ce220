/** The one script that every page loads. */

import { mount as offline } from "../offline/button.js";
import { page } from "../page.js";
import { mount as practice } from "../practice/index.js";
import { shared } from "../python/client.js";
import { mount as warm } from "../python/warm.js";
import { mount as animations } from "../reading/animations.js";
import { mount as code } from "../reading/code.js";
import { mount as derivations } from "../reading/derivations.js";
import { mount as editions } from "../reading/editions.js";
import { pause } from "../reading/elements.js";
import { mount as embed } from "../reading/embed.js";
import { mount as layout } from "../reading/layout.js";
import { startNavigation } from "../reading/navigation.js";
import { mount as previews } from "../reading/previews.js";
import { mount as printing } from "../reading/printing.js";
import { mount as programs } from "../reading/programs.js";
import { mount as scheme } from "../reading/scheme.js";
import { mount as scrollers } from "../reading/scrollers.js";
import { mount as search } from "../reading/search.js";
import { mount as sidebar } from "../reading/sidebar.js";
import { mount as tabs } from "../reading/tabs.js";
import { mount as videos } from "../reading/videos.js";
import { mount as slides } from "../slides/button.js";
import { mount as widgets } from "../widgets/index.js";

/** Python takes longest, so it sets off before the widgets ask for it. @param {HTMLElement} root */
function python(root) {
  if (page().python && root.querySelector("[data-widget][data-options]")) shared().start();
}

/** Mounted before the reader's place is found, as some of them move it. */
const READING = [
  scheme,
  derivations,
  tabs,
  videos,
  embed,
  python,
  code,
  animations,
  programs,
  previews,
  search,
  sidebar,
  scrollers,
  printing,
  editions,
  offline,
  slides,
  layout,
];
/** Each gets a task of its own, so that none is long. */
const ACTIVITIES = [widgets, practice, warm];

startNavigation(async (root, signal) => {
  for (const mount of [...READING, ...ACTIVITIES]) {
    if (ACTIVITIES.includes(mount)) await pause();
    if (signal.aborted) return;
    try {
      mount(root, signal);
    } catch (error) {
      // An author's own HTML may trip one feature, and the others must still work.
      reportError(error);
    }
  }
  root.dispatchEvent(new CustomEvent("tiza:page", { bubbles: true, detail: { signal } }));
});
