/** The code that embeds a lesson or an activity in another page. */

import { all, element } from "./elements.js";

const LESSON_HEIGHT = 800;
/** The widths that an activity has in a course's page, from a narrow column to the most that it ever takes. */
const WIDTHS = [576, 680, 896];
/** Room for the margins and the line of credits, and for messages that are not in the page until they are due. */
const FRAME = 90;
const FEEDBACK = 90;
/** Room for what a piece of code prints, and for the results of its checks. */
const OUTPUT = 420;

/** Gives the frame the height that it asks for. A host that strips scripts leaves it at the safe height. */
const RESIZER = `<script>addEventListener("message",e=>{for(const f of document.querySelectorAll("iframe[data-tiza]"))\
if(f.contentWindow===e.source&&e.data?.subject==="lti.frameResize")f.height=+e.data.height})</script>`;

/** The tallest that an activity gets at any usual width, with everything answered and open. @param {HTMLElement} activity */
function safeHeight(activity) {
  const trial = /** @type {HTMLElement} */ (activity.cloneNode(true));
  for (const fold of all(trial, "details")) fold.toggleAttribute("open", true);
  for (const answer of all(trial, "[data-result]")) answer.dataset.result = "wrong";
  trial.classList.remove("wide");
  // The form keeps the copy's radio buttons from clearing the reader's.
  const bench = element("form", { class: "prose", style: "position:fixed;visibility:hidden" }, trial);
  document.body.append(bench);
  const heights = WIDTHS.map((width) => {
    bench.style.width = `${width}px`;
    return trial.offsetHeight;
  });
  bench.remove();
  const messages = FEEDBACK * Math.max(1, all(activity, "[data-result]").length / 2);
  return Math.ceil(
    Math.max(...heights) + FRAME + (activity.querySelector("[data-action=run]") ? OUTPUT : messages),
  );
}

/** @param {URL} url @param {HTMLElement | null} activity */
export function snippet(url, activity) {
  const frame = document.implementation.createHTMLDocument().createElement("iframe");
  const height = activity ? safeHeight(activity) : LESSON_HEIGHT;
  Object.assign(frame, { src: url.href, title: document.title, width: "100%", height });
  frame.setAttribute("style", "border:0");
  frame.setAttribute("data-tiza", "");
  return frame.outerHTML + RESIZER;
}
