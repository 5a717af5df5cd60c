// What outlives a reload. The page works without it, as when storage is full or forbidden.

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`puzzles.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`puzzles.${key}`, JSON.stringify(value));
  } catch (error) {
    console.warn(`${key} will not survive a reload`, error);
  }
}
