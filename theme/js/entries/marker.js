/** The marker, with every kind of question that the theme or the book has. Only pages with questions load it. */

import { Marker } from "../marking/marker.js";

// esbuild bundles each file that the pattern can match, and runs it when it is first asked for.
/** @type {any} */ (globalThis).tizaDeliver(new Marker((name) => require(`../questions/${name}.js`)));
