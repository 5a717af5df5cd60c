// Tells a browser that cannot run the site so. It is a plain script, which old browsers can read.

(function () {
  function isFit() {
    try {
      const hasStyles = CSS.supports("color", "light-dark(red, red)");
      return hasStyles && "popover" in document.body && "WebAssembly" in self && "Worker" in self;
      // eslint-disable-next-line no-unused-vars
    } catch (error) {
      return false;
    }
  }

  const isFile = location.protocol === "file:";
  if (isFit() && !isFile) return;
  const message = document.createElement("p");
  message.id = "site-unfit";
  message.setAttribute("role", "alert");
  message.textContent = isFile
    ? "This page cannot run from a file. Put its folder on a web host, or run 'make site-serve'."
    : "This browser cannot run the puzzles. They need one from mid-2024 or later, with " +
      "WebAssembly on. Apple's Lockdown Mode turns that off.";
  document.body.insertBefore(message, document.body.firstChild);
})();
