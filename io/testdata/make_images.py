"""Writes the images of image_test.cc in forms that OpenCV cannot write.

It needs numpy, tifffile, imagecodecs and pillow-heif; run it in this folder.
"""

from pathlib import Path
from typing import Any

import imagecodecs
import numpy as np
import pillow_heif
import tifffile

rgb = np.full((24, 32, 3), 200, np.uint8)
rgb[:12, :16] = (200, 30, 30)
rgb[12:, 16:] = (20, 40, 120)
grey = np.round(rgb @ [0.299, 0.587, 0.114]).astype(np.uint16)
deep = rgb.astype(np.uint16) * 257

tiffs: dict[str, tuple[Any, dict[str, Any]]] = {
    "planar": (deep.transpose(2, 0, 1), {"planarconfig": "separate"}),
    "min_is_white": (65535 - grey * 257, {"photometric": "miniswhite"}),
    "rotated": (np.rot90(rgb), {"extratags": [(274, "H", 1, 6)]}),
    "five_bands": (np.dstack([rgb, rgb[..., :2]]), {"planarconfig": "contig"}),
    # Half transparent, with the colours as they are and multiplied by alpha.
    "alpha": (np.dstack([rgb, rgb[..., 0] * 0 + 128]), {"extrasamples": [2]}),
    "premultiplied": (
        np.dstack([rgb // 2, rgb[..., 0] * 0 + 128]),
        {"extrasamples": [1]},
    ),
}
for name, (samples, tags) in tiffs.items():
    options = {"photometric": "rgb", "compression": "zlib", "metadata": None} | tags
    tifffile.imwrite(f"{name}.tif", samples, **options)
tifffile.imwrite("packed12.tif", grey * 16, bitspersample=12, metadata=None)

Path("quadrants.jp2").write_bytes(imagecodecs.jpeg2k_encode(rgb))
Path("quadrants.jxl").write_bytes(imagecodecs.jpegxl_encode(rgb, lossless=True))
Path("ten_bits.avif").write_bytes(
    imagecodecs.avif_encode(deep >> 6, level=100, bitspersample=10)
)
pillow_heif.from_bytes("RGB", (32, 24), rgb.tobytes()).save(
    "quadrants.heic", quality=95, chroma=444
)
