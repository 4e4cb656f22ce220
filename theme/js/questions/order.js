/** Steps to put in order. A response has the keys of those kept in `chosen`, and their indentation in `typed`. */

import { verdict, wrong } from "../marking/verdict.js";
import { sortableList } from "../practice/sortable.js";

/**
 * @typedef {object} Key
 * @property {[string, string][]} twins Each step's key, as dealt, and that of the first step that reads the same.
 * @property {[string, number][][]} orders Those accepted: each step's key and indentation.
 * @typedef {import("../marking/marker.js").Response} Response
 */

export const control = sortableList;

/** @param {Response} response @param {Key} key @returns {import("../marking/verdict.js").Verdict} */
export function markResponse({ chosen = [], typed = {} }, key) {
  const twins = new Map(key.twins);
  if (chosen.length === 0 || !chosen.every((step) => twins.has(step)))
    return { result: null, note: "quiz.choose" };
  const given = chosen.map((step) => twins.get(step));
  const needed = key.orders[0].map(([step]) => twins.get(step));
  if (given.length > needed.length || given.some((step) => !needed.includes(step)))
    return wrong("order.spare");
  if (given.length < needed.length) return wrong("order.missing");
  const slips = key.orders.map((order) => order.findIndex(([step], at) => twins.get(step) !== given[at]));
  const followed = key.orders.filter((_, at) => slips[at] < 0);
  if (followed.length === 0) return wrong("order.first-wrong", { position: Math.max(...slips) + 1 });
  const indented = followed.some((order) =>
    order.every(([, level], at) => level === Number(typed[chosen[at]] ?? 0)),
  );
  return indented ? verdict(true) : wrong("order.indentation");
}

/** @param {Response} response @param {Key} key */
export function interaction({ chosen = [] }, { twins, orders }) {
  const coded = (/** @type {string[]} */ steps) =>
    steps.map((step) => ((10 + twins.findIndex(([key]) => key === step)) % 36).toString(36)).join();
  return { type: "sequencing", response: coded(chosen), correct: coded(orders[0].map(([step]) => step)) };
}
