// Notes on the root element what the player is using, so that help and the cursor can match it.

export function watchDevice() {
  const { dataset } = document.documentElement;
  dataset.input = matchMedia("(hover: none)").matches ? "touch" : "mouse";
  const onPointer = (/** @type {PointerEvent} */ { pointerType }) => {
    dataset.input = pointerType === "touch" ? "touch" : "mouse";
  };
  const onKey = (/** @type {KeyboardEvent} */ { key, target }) => {
    // Letters go with a mouse too, and a phone's keyboard sends keys to a field.
    const inField = target instanceof Element && target.matches("input, textarea");
    if (key === "Tab" || (!inField && /^(Arrow|Enter$| $)/.test(key))) dataset.input = "keys";
  };
  addEventListener("pointerdown", onPointer, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}
