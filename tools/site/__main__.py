"""Writes build/site. Run it from the project's root, as `make site` does."""

from pathlib import Path

from tools.site import bundles, layout, page
from tools.site.licences import licences

SITE, WORK = Path("build/site"), Path("build/site-work")


def main() -> None:
    packages = bundles.installed_packages(WORK)
    packed = bundles.packed(WORK, packages)
    own = page.static_files() | {"puzzles.bundle": packed.pop("puzzles.bundle")}
    # The mark at its start tells a browser the encoding, which not every host does.
    plain = page.home_screen_files() | {"licences.txt": licences(packages).encode("utf-8-sig")}
    layout.write(layout.laid_out(own, bundles.runtime() | packed, plain), SITE)
    print(f"The site is in {SITE}")


if __name__ == "__main__":
    main()
