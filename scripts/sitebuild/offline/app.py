"""The web app manifest and its icons. theme/partials/app.html links to them."""

import json
from io import BytesIO

from PIL import Image, ImageDraw

from sitebuild.previews.card import ACCENT, PAPER

_PIPS = ((-7, -7), (7, -7), (0, 0), (-7, 7), (7, 7))


def files(name: str, description: str) -> dict[str, bytes]:
    """By path. An installed app goes on asking for these, so none has a digest."""
    icons = {
        f"icons/{purpose}-{size}.png": (size, purpose)
        for purpose in ("any", "maskable")
        for size in (192, 512)
    }
    manifest = {
        "name": name,
        "short_name": "Initiative",
        "description": description,
        "lang": "en",
        "start_url": "table/",
        "scope": "./",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": [
            {"src": path, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for path, (size, purpose) in icons.items()
        ],
    }
    icons["icons/apple-180.png"] = (180, "apple")
    drawn = {path: _die(size, purpose) for path, (size, purpose) in icons.items()}
    return drawn | {"app.json": json.dumps(manifest).encode()}


def _die(size: int, purpose: str) -> bytes:
    """As in die.svg. Phones cut their own corners, and Android as far as a circle."""
    side = 4 * size  # Pillow does not smooth its shapes.
    unit = side / (40 if purpose == "maskable" else 32)
    large = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(large)
    pen.rounded_rectangle((0, 0, side, side), 6 * unit if purpose == "any" else 0, ACCENT)
    for x, y in _PIPS:
        pen.circle((side / 2 + x * unit, side / 2 + y * unit), 3 * unit, PAPER)
    file = BytesIO()
    large.reduce(4).save(file, "PNG")
    return file.getvalue()
