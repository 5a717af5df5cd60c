"""Turns the page of `puzzles play` into the site's: its HTML, its manifest and its icons."""

import json
import re
import subprocess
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
<link rel="expect" href="#site-loading" blocking="render" />
<script defer src="check.js"></script>
"""
_MAIN_SCRIPT = '<script type="module" src="main.js"></script>'
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="(.*?)" />\s*')
_AS_THEY_ARE = ("icon.svg", "start.js", "site/check.js")
_LOADING = '<p id="site-loading" role="status" hidden></p>'
_ABOUT = (
    '<p id="site-about"><span id="site-offline"></span> '
    '<a href="licences.txt" target="_blank">Licences</a></p>'
)


def static_files() -> dict[str, bytes]:
    """Scripts and styles are joined, because each request costs a phone time even from a cache."""
    sheets = [*_STYLESHEET.findall(page_html()), "site/site.css"]
    return {
        "main.js": _joined("site/entry.js"),
        "worker.js": _joined("site/worker.js"),
        "page.css": b"\n".join((STATIC / sheet).read_bytes() for sheet in sheets),
        **{Path(name).name: (STATIC / name).read_bytes() for name in _AS_THEY_ARE},
    }


def index(folder: str, build: Mapping[str, object]) -> bytes:
    """The page, with its own files in `folder`."""
    data = json.dumps(build).replace("<", "\\u003c")
    settings = f'<script type="application/json" id="site">{data}</script>'
    script = '<script type="module" async src="main.js"></script>'
    stylesheet = '<link rel="stylesheet" href="page.css" />'
    additions = {
        '<meta name="viewport"': f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<link rel="icon"': f"{settings}\n{script}",
        "</head>": f"{stylesheet}\n{_HEAD}",
        '<button id="menu-theme"': _ABOUT,
        "</body>": _LOADING,
    }
    html = replaced_once(_STYLESHEET.sub("", page_html()), _MAIN_SCRIPT, "")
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


def _joined(module: str) -> bytes:
    """The module with all that it imports."""
    options = "--bundle", "--format=esm", "--log-level=warning", "--tsconfig-raw={}"
    call = ["node_modules/.bin/esbuild", str(STATIC / module), *options]
    return subprocess.run(call, stdout=subprocess.PIPE, check=True).stdout


def _icon(side: int) -> bytes:
    """A phone may cut it to a circle, so the picture keeps to the middle."""
    picture = (STATIC / "icon.svg").read_text(encoding="utf-8")
    placed = picture.replace("<svg", '<svg x="20" y="20" width="60" height="60"', 1)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" '
        f'viewBox="0 0 100 100"><rect width="100" height="100" fill="{_DARK}"/>{placed}</svg>'
    )
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True))
