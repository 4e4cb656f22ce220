/** Python's file system: fills it from archives, and finds the book's files however their names are spelled. */

import { entries } from "./archive.js";

const BOOK = "book";
/** Emscripten's flag for creating a file, and its number for a file that is not there. */
const [O_CREAT, ENOENT] = [64, 44];

export class Files {
  /** Whether any file has been a stand-in for one that is yet to load. */
  hasStandIns = false;
  #module;
  #FS;
  #zeros = new Uint8Array();

  /** @param {any} module Emscripten's. */
  constructor(module) {
    this.#module = module;
    this.#FS = module.FS;
  }

  /** @param {Uint8Array} archive */
  mount(archive) {
    const FS = this.#FS;
    let made = "";
    for (const { path, size, bytes, part } of entries(archive)) {
      if (path.startsWith("@")) {
        // No file, but functions that were taken out of the interpreter, or data out of its memory.
        if (path === "@code") this.#module.linkCode(bytes);
        else this.#module.HEAPU8.set(bytes, Number(path.slice(1)));
        continue;
      }
      const folder = path.slice(0, path.lastIndexOf("/"));
      if (folder !== made) FS.mkdirTree(folder);
      made = folder;
      if (part) this.#standIn(path, size, part);
      else FS.writeFile(path, bytes, { canOwn: true });
    }
  }

  /**
   * @param {string} name Absolute, or from Python's working directory.
   * @param {Uint8Array | string} content
   */
  write(name, content) {
    const path = name.startsWith("/") ? name : `${this.#FS.cwd()}/${name}`;
    this.#FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.#FS.writeFile(path, content);
  }

  /**
   * The part that holds a stand-in's content.
   * @param {string} path
   * @returns {string | undefined}
   */
  partOf(path) {
    return this.#FS.lookupPath(path, { follow: true }).node.part;
  }

  /**
   * A file of the right size, so that folders list it. `inside/absent.py` knows it by its date.
   * @param {string} path
   * @param {number} size
   * @param {string} part
   */
  #standIn(path, size, part) {
    const FS = this.#FS;
    if (FS.lookupPath(path, { noent_okay: true }).node) return;
    if (this.#zeros.length < size) this.#zeros = new Uint8Array(size);
    const node = FS.create(path);
    Object.assign(node, { contents: this.#zeros.subarray(0, size), usedBytes: size, mtime: 0, part });
    this.hasStandIns = true;
  }

  /** What opens on the author's Windows or macOS must open here: `data\Notas.csv` may be `data/notas.csv`. */
  acceptSpellings() {
    const FS = this.#FS;
    const { lookupPath, open } = FS;
    /** @type {<T>(path: any, use: (path: any) => T) => T} */
    const lenient = (path, use) => {
      try {
        return use(path);
      } catch (error) {
        const absent = /** @type {any} */ (error).errno === ENOENT && typeof path === "string" && path;
        const real = absent && this.#respelled(path);
        if (!real) throw error;
        return use(real);
      }
    };
    /** @type {(path: string, options: any) => any} */
    FS.lookupPath = (path, options) =>
      options?.parent || options?.noent_okay
        ? lookupPath(path, options)
        : lenient(path, (tried) => lookupPath(tried, options));
    /** @type {(path: string, flags: any, mode: number) => any} */
    FS.open = (path, flags, mode) =>
      flags & O_CREAT ? open(path, flags, mode) : lenient(path, (tried) => open(tried, flags, mode));
  }

  /**
   * The book's file that differs only in its slashes, its capitals or how its accents are encoded, if any.
   * @param {string} path
   */
  #respelled(path) {
    const names = this.#module.PATH_FS.resolve(path.replaceAll("\\", "/")).split("/").slice(1);
    let node = names[0] === BOOK ? this.#FS.root : undefined;
    for (const name of names) {
      const inside = node && this.#FS.isDir(node.mode) ? node.contents : {};
      const alike = Object.keys(inside).filter((other) => folded(other) === folded(name));
      node = inside[alike.includes(name) ? name : alike[0]];
    }
    return node && this.#FS.getPath(node);
  }
}

/** @param {string} name */
function folded(name) {
  return name.normalize("NFC").toLowerCase();
}
