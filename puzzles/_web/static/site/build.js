// What the build wrote into the page.

/** @type {Build} */
export const build = JSON.parse(document.getElementById("site")?.textContent ?? "");
