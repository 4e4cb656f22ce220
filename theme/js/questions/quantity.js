/** A number with a unit, which may be any unit of the right dimension. */

import { conversion, ownSymbols, readUnit, unitTex } from "../marking/units.js";
import { realValues, valueTex } from "../marking/values.js";
import { ifReadable, Unreadable, wrong } from "../marking/verdict.js";
import * as number from "./number.js";

/**
 * @typedef {number.Key & {unit: string, difference: boolean}} Key
 * @typedef {import("../marking/marker.js").Context} Context
 */

const UNIT_START = /(?<=[^\p{L}°º]|π)(?:[\p{L}\p{Sc}°º℃℉%(/]|1 ?\/)/gu;

/**
 * The typed number, and its unit, read in the way that fits the key if there is a choice. Throws `Unreadable`.
 * @param {string} typed
 * @param {Key} key
 * @param {string} language
 */
function read(typed, key, language) {
  const own = ownSymbols(key.unit);
  const target = readUnit(key.unit, own);
  const text = typed.trim().replace(/^(\p{Sc}) ?(.*)/u, "$2 $1");
  const isNumber = (/** @type {string} */ part) => ifReadable(() => realValues(part, language));
  let unknown = "";
  for (const { index } of text.matchAll(UNIT_START)) {
    const [amount, unit] = [text.slice(0, index), text.slice(index)];
    if (!isNumber(amount)) continue;
    const found = [false, true].flatMap((apart) => {
      const factors = ifReadable(() => readUnit(unit, own, apart));
      return factors ? { amount, factors, convert: conversion(factors, target, key.difference) } : [];
    });
    if (found.length > 0) return found.find(({ convert }) => convert) ?? found[0];
    unknown = unit;
  }
  if (isNumber(text)) return { amount: text };
  throw unknown
    ? new Unreadable("answer.unknown-unit", { unit: unknown })
    : new Unreadable("answer.quantity");
}

/** @param {string} text @param {Key} key @param {Context} context */
export function markText(text, key, context) {
  const { amount, factors, convert } = {
    factors: undefined,
    convert: undefined,
    ...read(text, key, context.language),
  };
  if (!factors) return wrong("answer.no-unit");
  return convert ? number.markText(amount, key, context, convert) : wrong("answer.dimension");
}

/** @param {string} text @param {Key} key @param {Context} context */
export function tex(text, key, { language }) {
  const found = read(text, key, language);
  return "factors" in found ? `${valueTex(found.amount, language)}\\;${unitTex(found.factors)}` : "";
}
