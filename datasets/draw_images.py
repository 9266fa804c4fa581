"""Draw the sample bank's images: an arrow on a slice of the ICBM152 template inside nilearn.

Needs nilearn and no network. Run it as `python datasets/draw_images.py`.
"""

from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from nibabel.affines import apply_affine
from nibabel.spatialimages import SpatialImage
from nilearn.datasets import load_mni152_template
from PIL import Image, ImageDraw
from scipy.ndimage import map_coordinates

IMAGES = Path(__file__).parent / "sample" / "images"
PIXELS_PER_MM = 3
GREY_LEVELS = 64  # Smooth to the eye, at half the file size of 256.
WINDOW = (0.28, 0.96)  # Black and white, as shares of the template's brightest voxel.
ARROW_COLOUR = (255, 221, 0)
ARROW_MM = np.array([(0, 0), (5, 2), (5, 0.6), (17, 0.6), (17, -0.6), (5, -0.6), (5, -2)])

# The MNI axes that run across and down each picture, with the millimetres at their two edges.
PLANES = {
    "axial": ((0, 90, -90), (1, 82, -116)),
    "coronal": ((0, 90, -90), (2, 92, -76)),
    "sagittal": ((1, 82, -116), (2, 92, -76)),
}


class Arrow(NamedTuple):
    plane: Literal["axial", "coronal", "sagittal"]
    tip: tuple[float, float, float]
    """MNI coordinates, in millimetres."""
    tail: float
    """Where the tail lies, in degrees anticlockwise from the picture's right."""


ARROWS = {
    "mri-01": Arrow("axial", (26, 3, 2), 160),  # putamen
    "mri-02": Arrow("sagittal", (1, 1, 4), 150),  # column of the fornix
    "mri-03": Arrow("coronal", (17, -4, -4), 170),  # internal globus pallidus
    "mri-04": Arrow("coronal", (29, -20, -16), 215),  # hippocampus
    "mri-05": Arrow("sagittal", (0, -8, -16), 245),  # mammillary body
    "mri-06": Arrow("axial", (13, 14, 9), 130),  # head of the caudate
    "mri-07": Arrow("sagittal", (0, -44, -33), 340),  # fourth ventricle
    "mri-08": Arrow("coronal", (23, -3, -20), 220),  # amygdala
    "mri-09": Arrow("axial", (42, -30, 58), 215),  # postcentral gyrus
    "mri-10": Arrow("axial", (20, -2, -3), 170),  # globus pallidus
    "mri-11": Arrow("sagittal", (4, -37, -10), 15),  # inferior colliculus
    "mri-12": Arrow("axial", (64, -12, 2), 180),  # lateral temporal cortex
    "mri-13": Arrow("axial", (18, -38, -35), 150),  # middle cerebellar peduncle
    "mri-14": Arrow("sagittal", (1, -7, 16), 100),  # fornix
    "mri-15": Arrow("axial", (10, -2, -15), 130),  # optic tract
    "mri-16": Arrow("coronal", (40, -50, -19), 250),  # fusiform gyrus
    "mri-17": Arrow("coronal", (9, 11, -8), 230),  # nucleus accumbens
    "mri-18": Arrow("sagittal", (5, -58, -10), 30),  # superior cerebellum
    "mri-19": Arrow("axial", (6, -6, 10), 200),  # anterior thalamic nucleus
    "mri-20": Arrow("sagittal", (5, 18, 29), 130),  # anterior cingulate gyrus
    "mri-21": Arrow("sagittal", (5, -80, 7), 10),  # calcarine cortex
    "mri-22": Arrow("coronal", (39, 7, -11), 200),  # anteroinferior insula
    "mri-23": Arrow("sagittal", (0, -11, 4), 60),  # interthalamic adhesion
    "mri-24": Arrow("sagittal", (5, -2, 62), 110),  # supplementary motor area
    "mri-25": Arrow("sagittal", (0, -31, -8), 215),  # cerebral aqueduct
    "mri-26": Arrow("coronal", (45, -20, 8), 160),  # Heschl's gyrus
    "mri-27": Arrow("sagittal", (5, 64, 2), 150),  # frontal pole
    "mri-28": Arrow("axial", (8, -36, -54), 150),  # olive
    "mri-29": Arrow("sagittal", (6, -47, 9), 30),  # isthmus of the cingulate gyrus
    "mri-30": Arrow("axial", (19, 11, 8), 165),  # anterior limb of the internal capsule
}


def draw_slice(template: SpatialImage, arrow: Arrow) -> Image.Image:
    """The slice through the arrow's tip, with a palette of greys and then the arrow's colour."""
    (across, left, right), (down, top, bottom) = PLANES[arrow.plane]
    columns = np.linspace(left, right, (left - right) * PIXELS_PER_MM + 1)
    rows = np.linspace(top, bottom, (top - bottom) * PIXELS_PER_MM + 1)
    points = np.full((len(rows), len(columns), 3), arrow.tip, dtype=float)
    points[..., across], points[..., down] = np.meshgrid(columns, rows)
    voxels = apply_affine(np.linalg.inv(template.affine), points)
    volume = template.get_fdata()
    signal = map_coordinates(volume, np.moveaxis(voxels, -1, 0)) / volume.max()
    greys = np.interp(signal, WINDOW, (0, GREY_LEVELS - 1)).round().astype(np.uint8)
    picture = Image.fromarray(greys)
    ramp = np.linspace(0, 255, GREY_LEVELS).astype(np.uint8).repeat(3)
    picture.putpalette([*ramp.tolist(), *ARROW_COLOUR])
    return picture


def draw_arrow(picture: Image.Image, arrow: Arrow) -> None:
    (across, left, _), (down, top, _) = PLANES[arrow.plane]
    tip = np.array([left - arrow.tip[across], top - arrow.tip[down]])
    cos, sin = np.cos(np.radians(arrow.tail)), np.sin(np.radians(arrow.tail))
    corners = (tip + ARROW_MM @ [[cos, -sin], [sin, cos]]) * PIXELS_PER_MM
    ImageDraw.Draw(picture).polygon(corners.round().ravel().tolist(), fill=GREY_LEVELS)


def main() -> None:
    template = load_mni152_template(resolution=1)
    for name, arrow in ARROWS.items():
        picture = draw_slice(template, arrow)
        draw_arrow(picture, arrow)
        picture.save(IMAGES / f"{name}.png", optimize=True)
    print(f"Wrote {len(ARROWS)} images to {IMAGES}")


if __name__ == "__main__":
    main()
