/** A formula, which is right in any form that gives the same function. */

import { readDomain, samplePoints } from "../marking/domain.js";
import { equivalent } from "../marking/equivalence.js";
import { FORMS } from "../marking/forms.js";
import { nodes, parse, variablesOf } from "../marking/syntax.js";
import { toTex } from "../marking/tex.js";
import { canonical, FUNCTIONS, freeNames } from "../marking/tokens.js";
import { Unreadable, verdict, wrong } from "../marking/verdict.js";

/**
 * @typedef {object} Key
 * @property {string} shown The formula to match: the right one, or a named mistake.
 * @property {string} formula The right one, whose names are the variables.
 * @property {string[]} [variables] Instead of those names.
 * @property {string} [domain]
 * @property {string} [upTo]
 * @property {string} [form]
 * @property {string[]} [without] Functions that may not be used.
 * @property {number} [tolerance]
 */

/** What students call a constant of integration, and the value that it is given. */
const CONSTANT = { name: /^[CcKk]$/, value: 0.7319 };

/** @param {Key} key */
const variablesIn = (key) => key.variables?.map(canonical) ?? freeNames(key.formula);

/** @param {string} text @param {Key} key */
const read = (text, key) => parse(text, variablesIn(key), key.formula.match(/\p{L}+/gu) ?? []);

/** @param {string} text @param {Key} key */
export function markText(text, key) {
  const [variables, typed, right] = [variablesIn(key), read(text, key), read(key.shown, key)];
  const others = [...new Set([typed, right].flatMap(variablesOf))].filter(
    (name) => !variables.includes(name),
  );
  for (const other of others) {
    const name = variables.find((each) => each.toLowerCase() === other.toLowerCase());
    if (name && !variablesOf(right).includes(other))
      throw new Unreadable("formula.case", { typed: other, name });
  }
  const constants = key.upTo ? others.filter((name) => CONSTANT.name.test(name)) : [];
  const strangers = others.filter((name) => !constants.includes(name));
  const domain = readDomain(key.domain ?? "", [...variables, ...others]);
  for (const name of constants) Object.assign(domain[name], { low: CONSTANT.value, high: CONSTANT.value });
  const points = samplePoints(right, domain);

  if (!equivalent(typed, right, points, key)) {
    if (strangers.length > 0) return wrong("formula.stranger", { name: strangers[0] });
    const positive = points.filter((point) => Object.values(point).every((value) => value > 0));
    const partly = positive.length > 2 && equivalent(typed, right, positive, key);
    return partly ? wrong("formula.only-positive") : verdict(false);
  }
  const banned = key.without?.find((name) => nodes(typed).some(({ text }) => text === FUNCTIONS.get(name)));
  if (banned) return wrong("formula.without", { name: banned });
  return !key.form || FORMS[key.form](typed, right) ? verdict(true) : wrong(`formula.not-${key.form}`);
}

/** @param {string} text @param {Key} key */
export function tex(text, key) {
  return toTex(read(text, key));
}
