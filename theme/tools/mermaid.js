/** Runs in Chromium, since Mermaid measures its text in a page. Leaves the drawings, as JSON, in the body. */

const { mermaid, sources } = /** @type {any} */ (globalThis);

/** @param {string} source @param {number} number */
async function draw(source, number) {
  const box = document.createElement("div");
  box.innerHTML = (await mermaid.render(`diagram-${number}`, source)).svg;
  const svg = /** @type {SVGSVGElement} */ (box.firstElementChild);
  // As a picture it needs a size of its own.
  svg.setAttribute("width", `${svg.viewBox.baseVal.width}`);
  svg.setAttribute("height", `${svg.viewBox.baseVal.height}`);
  svg.style.removeProperty("max-width");
  return new XMLSerializer().serializeToString(svg);
}

// Readers' systems all have a font of Arial's widths, so that the labels fit their boxes there too.
const fontFamily = "Arial, Helvetica, 'Liberation Sans', sans-serif";
mermaid.initialize({
  startOnLoad: false,
  securityLevel: "strict",
  deterministicIds: true,
  handDrawnSeed: 1,
  htmlLabels: false,
  theme: "neutral",
  fontFamily,
  themeVariables: { fontFamily },
  gantt: { useWidth: 720 },
});
const drawings = [];
for (const [number, source] of sources.entries()) {
  drawings.push(
    await draw(source, number).then(
      (svg) => ({ svg }),
      (error) => ({ error: String(error.message) }),
    ),
  );
}
document.body.replaceChildren(
  Object.assign(document.createElement("output"), { value: JSON.stringify(drawings) }),
);

export {};
