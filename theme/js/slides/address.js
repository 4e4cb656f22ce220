/** A slide's address is its lesson's, and `#slide=NUMBER`. */

/** The number, from 1, or 0 if the address names no slide. */
export const slideInAddress = () => Number(location.hash.match(/^#slide=(\d+)$/)?.[1] ?? 0);

/** @param {number} number */
export const addressOfSlide = (number) => `#slide=${number}`;
