"""Between a file's bytes and an array of pixels."""

import io
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from scorekeeper.rules.refusals import Invalid
from scorekeeper.rules.wording import gettext as _

from .found import LONGER_SIDE, MOST_PIXELS, check_file, too_large

Array = NDArray[Any]


def read(file: bytes) -> Array:
    """Red, green and blue, no longer than `LONGER_SIDE`. Which way is up does not matter."""
    check_file(file)
    try:
        with Image.open(io.BytesIO(file), formats=("JPEG", "PNG")) as picture:
            if picture.width * picture.height > MOST_PIXELS:
                raise too_large()
            picture.draft("RGB", (1200, 1200))
            shrunk = picture.convert("RGB")
    except Image.DecompressionBombError:
        raise too_large() from None
    except (OSError, SyntaxError, ValueError):
        raise Invalid(_("This picture is damaged or cut short. Take it again.")) from None
    shrunk.thumbnail((LONGER_SIDE, LONGER_SIDE))
    return np.asarray(shrunk)


def as_jpeg(pixels: Array) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=75)
    return file.getvalue()


def sample(pixels: Array, places: Array) -> Array:
    """The colours at a grid of places, each a complex number: across + down * 1j."""
    across, down = places.real.astype(np.float32), places.imag.astype(np.float32)
    return cv2.remap(pixels, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def length(colours: Array) -> Array:
    """How large each difference of colour is."""
    return np.asarray(np.sqrt(np.einsum("...c,...c->...", colours, colours)))
