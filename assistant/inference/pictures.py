"""Makes a picture ready for a model that sees. Only a worker imports this module."""

import base64
import io
from pathlib import Path

from PIL import Image, ImageOps

LONGEST_SIDE = 1568  # pixels: servers scale a larger picture down anyway
QUALITY = 90


def prepared(path: str = "", encoded: str = "") -> str:
    """Returns the picture in a file, or in Base64, as a data address, without its place or camera."""
    data = Path(path).read_bytes() if path else base64.b64decode(encoded)
    with Image.open(io.BytesIO(data)) as opened:
        upright = ImageOps.exif_transpose(opened).convert("RGBA")
    upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    on_white = Image.new("RGB", upright.size, "white")
    on_white.paste(upright, mask=upright)
    file = io.BytesIO()
    on_white.save(file, "JPEG", quality=QUALITY)
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
