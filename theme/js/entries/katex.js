/** KaTeX for the worker, which evaluates this script when a reply first holds a formula. */

import katex from "katex";
import "katex/contrib/mhchem";
import { typesetPlaceholders } from "../typeset.js";

/** @type {any} */ (globalThis).tizaTypeset = typesetPlaceholders.bind(null, katex);
