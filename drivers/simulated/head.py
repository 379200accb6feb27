"""A croaker's gill cover, mouth and eye."""

import numpy as np

from drivers.simulated.anatomy import AT, EYE_CENTRE, EYE_RADIUS
from drivers.simulated.brush import Sheet, curve

_SHADE, _SHEEN = (74, 60, 42), (248, 244, 228)
_UPPER_GILL = curve([(0.205, -0.078), (0.238, -0.060), (0.262, -0.030), AT["gill_cover_rear"]], 20)
_LOWER_GILL = curve([AT["gill_cover_rear"], (0.264, 0.030), (0.238, 0.068), (0.195, 0.094), (0.135, 0.094)], 30)
GILL_EDGE = np.vstack([_UPPER_GILL, _LOWER_GILL[1:]])
_CHEEK_EDGE = np.array([(0.172, -0.056), (0.188, -0.012), (0.186, 0.036), (0.160, 0.066), (0.112, 0.074)])
_GAPE = np.array([(0.001, 0.010), (0.030, 0.017), (0.062, 0.034), (0.090, 0.054)])


def paint_head(sheet: Sheet) -> None:
    sheet.disc((0.236, -0.034), 0.017, (78, 72, 66), 0.42, soft=8)
    sheet.disc((0.222, 0.030), 0.022, _SHEEN, 0.32, soft=12)
    sheet.disc((0.138, 0.020), 0.022, _SHEEN, 0.35, soft=12)
    sheet.stroke(GILL_EDGE + np.array([0.005, 0.001]), _SHADE, 7, 0.30, soft=4)
    sheet.stroke(GILL_EDGE - np.array([0.005, 0.001]), _SHEEN, 5, 0.42, soft=2)
    sheet.stroke(GILL_EDGE, _SHADE, 1.5, 0.34, soft=1.1)
    sheet.stroke(GILL_EDGE[8:34], _SHADE, 1.4, 0.45, soft=0.6)
    sheet.stroke(_CHEEK_EDGE, _SHADE, 2, 0.30, soft=1.8)
    sheet.stroke(_CHEEK_EDGE - (0.004, 0.001), _SHEEN, 3, 0.35, soft=1.6)
    for tip in GILL_EDGE[12:40:4]:
        sheet.stroke([tip + 0.7 * ((0.195, -0.02) - tip), tip], _SHADE, 1, 0.10, soft=0.9)

    sheet.fill(curve([*_GAPE, (0.098, 0.040), (0.060, 0.018), (0.010, 0.0)]), (226, 204, 160), 0.7, soft=1)
    sheet.stroke([(0.014, -0.002), (0.060, 0.017), (0.096, 0.038), (0.092, 0.053)], _SHADE, 1.3, 0.42, soft=1)
    sheet.stroke(_GAPE + np.array([0.002, 0.008]), (234, 158, 92), 10, 0.7, soft=2.6)
    sheet.stroke(_GAPE - (0, 0.004), (232, 164, 78), 5, 0.75, soft=1.2)
    sheet.fill([*curve(_GAPE), *curve(_GAPE + np.outer([4, 3, 2, 0], (0, 0.001)))[::-1]], (70, 38, 28), 0.9, soft=0.9)
    sheet.disc((0.037, -0.029), 0.0024, _SHADE, 0.7, soft=0.7)
    sheet.disc((0.048, -0.033), 0.0034, _SHADE, 0.75, soft=0.7)

    eye = np.array(EYE_CENTRE)
    sheet.disc(eye, EYE_RADIUS * 1.22, _SHADE, 0.28, soft=3.5)
    sheet.disc(eye, EYE_RADIUS, (84, 68, 44))
    sheet.disc(eye, EYE_RADIUS * 0.92, (170, 150, 104), soft=0.7)
    sheet.disc(eye + np.array([0, 0.001]), EYE_RADIUS * 0.72, (226, 218, 190), 0.85, soft=2)
    sheet.disc(eye - (0, 0.016), EYE_RADIUS * 0.36, _SHADE, 0.5, soft=4)
    sheet.disc(eye, EYE_RADIUS * 0.58, (204, 168, 80), soft=0.6)
    sheet.disc(eye, EYE_RADIUS * 0.53, (10, 12, 16), soft=0.5)
    sheet.disc(eye + np.array([0.004, 0.006]), 0.005, (70, 96, 116), 0.45, soft=2)
    sheet.disc(eye - (0.005, 0.006), 0.0032, (255, 255, 255), 0.92, soft=0.8)
