"""Turns the page of `puzzles play` into the site's: its HTML, its manifest and its icons."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

import resvg_py

from puzzles._web.guard import CONTENT_POLICY
from puzzles._web.start_screen import page_html

STATIC = Path("puzzles/_web/static")
SERVICE_WORKER = STATIC / "site/service-worker.js"

_LIGHT, _DARK = "#ffffff", "#1a202b"
_ICON_SIDES = (180, 192, 512)  # The first is Apple's.
_POLICY = f"{CONTENT_POLICY}; worker-src 'self'; manifest-src 'self'"
_HEAD = f"""\
<meta name="theme-color" content="{_LIGHT}" media="(prefers-color-scheme: light)" />
<meta name="theme-color" content="{_DARK}" media="(prefers-color-scheme: dark)" />
<link rel="manifest" href="manifest.json" />
<link rel="apple-touch-icon" href="icon-180.png" />
<link rel="stylesheet" href="site/site.css" />
<script defer src="site/check.js"></script>
<script type="module" src="site/transport.js"></script>
"""
_LOADING = '<p id="site-loading" role="status" hidden>Starting the solvers…</p>'
_ABOUT = (
    '<p id="site-about"><span id="site-offline"></span> '
    '<a href="licences.txt" target="_blank">Licences</a></p>'
)


def static_files() -> dict[str, bytes]:
    paths = {path for path in STATIC.rglob("[!.]*") if path.is_file() and path.suffix != ".ts"}
    paths -= {STATIC / "index.html", SERVICE_WORKER}
    return {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}


def index(folder: str, build: Mapping[str, object]) -> bytes:
    """The page, with its own files in `folder`."""
    data = json.dumps(build).replace("<", "\\u003c")
    settings = f'<script type="application/json" id="site">{data}</script>'
    additions = {
        '<meta name="viewport"': f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<script type="module"': f"{settings}\n{_HEAD}",
        '<button id="menu-theme"': _ABOUT,
        "</body>": _LOADING,
    }
    html = page_html()
    for place, addition in additions.items():
        html = replaced_once(html, place, f"{addition}\n{place}")
    own = "|".join(map(re.escape, static_files()))
    return re.sub(rf'\b(href|src)="({own})"', rf'\1="{folder}/\2"', html).encode()


def home_screen_files() -> dict[str, bytes]:
    icons = {f"icon-{side}.png": side for side in _ICON_SIDES}
    manifest = {
        "name": "Puzzles",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _LIGHT,
        "theme_color": _LIGHT,
        "icons": [
            {"src": name, "sizes": f"{side}x{side}", "type": "image/png", "purpose": "any maskable"}
            for name, side in icons.items()
        ],
    }
    pictures = {name: _icon(side) for name, side in icons.items()}
    return {"manifest.json": json.dumps(manifest, indent=2).encode(), **pictures}


def replaced_once(text: str, old: str, new: str) -> str:
    if text.count(old) != 1:
        raise ValueError(f"the site's build needs exactly one {old!r} in the page's files")
    return text.replace(old, new)


def _icon(side: int) -> bytes:
    """A phone may cut it to a circle, so the picture keeps to the middle."""
    picture = (STATIC / "icon.svg").read_text(encoding="utf-8")
    placed = picture.replace("<svg", '<svg x="20" y="20" width="60" height="60"', 1)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" '
        f'viewBox="0 0 100 100"><rect width="100" height="100" fill="{_DARK}"/>{placed}</svg>'
    )
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True))
