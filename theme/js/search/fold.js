/** Text as search compares it: without accents or case, and with Greek symbols by name. */

/** In Unicode's order from α. A letter has its TeX name, then its Spanish ones where they differ. */
const GREEK =
  "alpha alfa,beta,gamma,delta,epsilon,zeta dseta,eta,theta teta,iota,kappa,lambda,mu,nu,xi,omicron,pi,rho,sigma,sigma,tau,upsilon,phi fi,chi ji,psi,omega".split(
    ",",
  );

/** @param {string} letter */
const nameOf = (letter) => ` ${GREEK[letter.charCodeAt(0) - "α".charCodeAt(0)]} `;

/** @param {string} text */
export function bare(text) {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replaceAll("ς", "σ");
}

/** British and American spellings find each other: regularise, colour, centre. @param {string} text */
function oneSpelling(text) {
  return text
    .replace(/(?<=[a-z]{2}[iy])z/g, "s")
    .replace(/(?<=[a-z]{3})our/g, "or")
    .replace(/(?<=[a-z]{2})tre(?=s?\b)/g, "ter");
}

/** One or two Greek letters together are symbols; more are a word. @param {string} text */
export function fold(text) {
  return oneSpelling(bare(text)).replace(/[α-ω]+/g, (run) =>
    run.length > 2 ? run : [...run].map(nameOf).join(""),
  );
}

/** The words to look for. @param {string} query */
export function wordsOf(query) {
  const named = oneSpelling(bare(query)).replace(/(?<![α-ω])[α-ω]{1,2}(?![α-ω])/g, (run) =>
    [...run].map((letter) => ` ${nameOf(letter).trim().split(" ")[0]} `).join(""),
  );
  return [...new Set(named.match(/[\p{L}\p{N}\p{M}]+/gu) ?? named.match(/\S+/g))];
}
