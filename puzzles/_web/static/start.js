// Chooses between the start screen and a game. It is a plain script, so that it runs before the
// first paint, and neither of the two flashes up.

(function () {
  function hasPlayed() {
    try {
      return Object.keys(localStorage).some((key) => /^puzzles\.(game$|position\.|v\d)/.test(key));
      // eslint-disable-next-line no-unused-vars
    } catch (error) {
      return false;
    }
  }

  function choose() {
    if (!location.hash && !hasPlayed()) history.replaceState(null, "", "#start");
    const isStart = /^#start\b/i.test(location.hash);
    document.documentElement.dataset.screen = isStart ? "start" : "game";
  }

  addEventListener("hashchange", choose);
  choose();
})();
