/**
 * Ways to learn what became of a save. SCORM 1.2 has none: it reads the record once, and Moodle answers "true" even
 * with the network down.
 */

/**
 * @typedef {object} Witness
 * @property {() => Promise<{score?: number} | undefined>} look Undefined if the LMS cannot be reached.
 * @property {() => void} [relaunch] Only where `look` can see the score.
 */

const PATIENCE = 15_000;

/** @param {string} url @param {string} method */
function ask(url, method) {
  if (!navigator.onLine) return Promise.resolve(undefined);
  return fetch(url, { method, cache: "no-store", signal: AbortSignal.timeout(PATIENCE) }).catch(
    () => undefined,
  );
}

/** @param {Window} player The window that holds the API. @returns {Witness} */
export function witnessFor(player) {
  return moodle(player) ?? anyServer();
}

/** @returns {Witness} */
function anyServer() {
  const reach = () => ask(location.href, "HEAD");
  // Where our own address cannot be fetched even as we start, a failure says nothing of the network.
  const works = reach();
  return { look: async () => (navigator.onLine && (!(await works) || (await reach())) ? {} : undefined) };
}

/**
 * Moodle's player refreshes its table of contents from prereqs.php, which changes nothing and shows the score.
 * @param {Window} player
 * @returns {Witness | undefined}
 */
function moodle(player) {
  const scripts = [...player.document.scripts].map((script) => script.text).join("\n");
  const call = scripts.match(
    /M\.scorm_api\.init\(Y, .*, "?(\d+)"?, "[^"]+", "(\w+)", "?(\d+)"?, "?(\d+)"?, "\w+", /,
  );
  if (!call) return undefined;
  const [, a, sesskey, scoid, attempt] = call;
  /** @param {string} file @param {Record<string, string>} query */
  const address = (file, query) =>
    new URL(`${file}?${new URLSearchParams(query)}`, player.location.href).href;
  return {
    async look() {
      const response = await ask(address("prereqs.php", { a, scoid, attempt, sesskey }), "GET");
      // Once the student's login has expired, this is another page.
      const contents = response?.ok && !response.redirected ? await response.text().catch(() => "") : "";
      if (!contents.includes("data-scoid")) return undefined;
      const score = contents.match(/:&nbsp;([\d.]+)\)/)?.[1];
      return score ? { score: Number(score) } : {};
    },
    relaunch() {
      const display = new URLSearchParams(player.location.search).get("display") ?? "";
      player.location.assign(address("player.php", { a, scoid, display }));
    },
  };
}
