import { present } from "../slides/show.js";

/** @type {any} */ (globalThis).tizaDeliver(present);
