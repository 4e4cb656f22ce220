/** The reader's versions of a cell or an exercise: the one on screen, those of translations, and those set aside. */

import { setAside } from "../progress/combine.js";
import { keep } from "./keep.js";

/** @typedef {import("../progress/format.js").Edit} Edit */

export class Edits {
  /**
   * @param {import("../progress/store.js").Saved} saved
   * @param {string} original
   * @param {string} edition A digest of `original`.
   */
  constructor(saved, original, edition) {
    this.saved = saved;
    this.original = original;
    this.edition = edition;
    const [own, ...translations] = saved.item?.versions ?? [];
    /** A translation that renames variables cannot share an edit: the cells below it would fail. */
    this.foreign = translations.filter(({ key }) => key !== own.key).map(({ wording }) => wording);
  }

  /** Every version; those that some edition of the lesson shows are `current`. @returns {Edit[]} */
  #all() {
    const { code, edition, others = [] } = this.saved.get();
    return typeof code === "string" ? [{ code, edition, current: true }, ...others] : others;
  }

  #ours() {
    return this.#all().filter(({ edition = "" }) => !this.foreign.includes(edition));
  }

  /** Undefined if the code is as it was published. */
  get shown() {
    return this.#ours().find(({ current }) => current);
  }

  /** The version that Reset or an import last set aside. */
  get spare() {
    const { code = this.original } = this.shown ?? {};
    return this.#ours().find((edit) => edit.code !== code);
  }

  /** @param {string} code */
  type(code) {
    this.#show({ code, edition: this.shown?.edition ?? this.edition }, []);
  }

  reset() {
    this.#show({ code: this.original, edition: this.edition }, this.shown ? [this.shown] : [], true);
  }

  /** Show the spare version. The one on screen goes to the back, so that each comes round in turn. */
  swap() {
    if (this.spare) this.#show(this.spare, this.shown ? [this.shown] : []);
  }

  /** @param {Edit} edit @param {Edit[]} leaving @param {boolean} [toFront] */
  #show({ code, edition }, leaving, toFront = false) {
    const replaced = this.shown?.code;
    const staying = this.#all().filter((edit) => edit.code !== replaced);
    const left = leaving.map((edit) => ({ code: edit.code, edition: edit.edition }));
    const others = setAside(toFront ? [...left, ...staying] : [...staying, ...left], code);
    keep(this.saved, {
      code: code === this.original ? null : code,
      edition,
      others: others.length > 0 ? others : undefined,
    });
  }
}
