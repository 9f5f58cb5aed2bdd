"""The three kernels that draw things: a box of voxels, a round shadow, and a flat sprite.

Each marks in `labels` every pixel that it changes, so all others stay as they were. Camera space has x to the
right and y up, and looks along -z. `focal` is the focal length in pixels.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ..kernels import clamp, inlined, kernel
from ..render.maths import Vector, add, cross, dot, mix, multiply, scale

Bytes = NDArray[np.uint8]
Floats = NDArray[np.floating]
Rows = tuple[Vector, Vector, Vector]

ALPHA = 3
NEAR = 0.05  # Nothing nearer to the eye than this many blocks is drawn.
AMBIENT, DIFFUSE = 0.4, 0.6  # The game lights mobs and items by these shares.
SHADOW_DEPTHS = (-0.15, 0.2)  # A shadow falls on ground within these heights of the feet.
TINY = 1e-7
BLACK = (0.0, 0.0, 0.0)


@kernel
def draw_voxels(
    colour: Bytes,
    labels: Bytes,
    depth: NDArray[np.float32],
    focal: float,
    samples: int,
    voxels: Bytes,
    matrix: Floats,
    lighting: Floats,
    label: int,
) -> None:
    """Cast a ray for each pixel into `voxels` ([x, y, z] of RGBA), which `matrix` takes to camera space.

    The rows of `lighting` are the light's colour, the fog's share of the colour, and the ways to two lamps.
    """
    height, width = labels.shape
    size = float(voxels.shape[0]), float(voxels.shape[1]), float(voxels.shape[2])
    left, top, right, bottom = _bounds(matrix, size, focal, width, height)
    inverse = _inverse(matrix)
    eye = _transformed(inverse, scale(_column(matrix, 3), -1.0))
    shades = _shade(inverse[0], lighting), _shade(inverse[1], lighting), _shade(inverse[2], lighting)
    spacing = 1 / samples
    for row in range(top, bottom):
        for column in range(left, right):
            total, hits, nearest = BLACK, 0, np.inf
            for i in range(samples):
                for j in range(samples):
                    ray = _ray(column + (j + 0.5) * spacing, row + (i + 0.5) * spacing, focal, width, height)
                    direction = _transformed(inverse, ray)
                    t, axis, x, y, z = _first_voxel(voxels, eye, direction)
                    distance = t * math.sqrt(dot(ray, ray)) if t else np.inf
                    if distance < depth[row, column]:
                        shade = shades[axis][0] if direction[axis] > 0 else shades[axis][1]
                        total = add(total, scale(_rgb(voxels[x, y, z]), shade))
                        hits, nearest = hits + 1, min(nearest, distance)
            if hits:
                lit = multiply(scale(total, 1 / hits), _row(lighting, 0))
                cover, mean = hits * spacing**2, add(lit, scale(_row(lighting, 1), 255.0))
                _store(colour[row, column], mix(_rgb(colour[row, column]), mean, cover))
                labels[row, column] = label
                if hits == samples**2:
                    depth[row, column] = nearest


@kernel
def draw_shadow(
    colour: Bytes,
    labels: Bytes,
    depth: NDArray[np.float32],
    focal: float,
    matrix: Floats,
    radius: float,
    darkness: float,
    label: int,
) -> None:
    """Darken level ground within a disc. `matrix` takes the corner of the disc's square to camera space."""
    height, width = labels.shape
    left, top, right, bottom = _bounds(
        matrix, (2 * radius, SHADOW_DEPTHS[1], 2 * radius), focal, width, height
    )
    east, up, south = _column(matrix, 0), _column(matrix, 1), _column(matrix, 2)
    middle = add(_column(matrix, 3), scale(add(east, south), radius))
    for row in range(top, bottom):
        for column in range(left, right):
            if depth[row, column] == np.inf:
                continue
            ray = _ray(column + 0.5, row + 0.5, focal, width, height)
            offset = add(scale(ray, depth[row, column] / math.sqrt(dot(ray, ray))), scale(middle, -1.0))
            is_level = SHADOW_DEPTHS[0] < dot(offset, up) < SHADOW_DEPTHS[1]
            if is_level and dot(offset, east) ** 2 + dot(offset, south) ** 2 < radius**2:
                _store(colour[row, column], scale(_rgb(colour[row, column]), 1 - darkness))
                labels[row, column] = label


@kernel
def draw_sprite(
    colour: Bytes,
    labels: Bytes,
    sprite: Bytes,
    left: float,
    top: float,
    width: float,
    height: float,
    inverts: bool,
    label: int,
    relabels: bool,
) -> None:
    """Stretch an RGBA sprite over a rectangle. A pixel takes the mean of the texels that it covers."""
    rows, columns = sprite.shape[:2]
    across, down = columns / width, rows / height  # These are the texels along each side of a pixel.
    for row in range(max(int(top), 0), min(math.ceil(top + height), labels.shape[0])):
        v_start, v_end = max((row - top) * down, 0.0), min((row + 1 - top) * down, rows)
        for column in range(max(int(left), 0), min(math.ceil(left + width), labels.shape[1])):
            u_start, u_end = max((column - left) * across, 0.0), min((column + 1 - left) * across, columns)
            total, weights = BLACK, 0.0
            for v in range(int(v_start), math.ceil(v_end)):
                for u in range(int(u_start), math.ceil(u_end)):
                    if not sprite[v, u, ALPHA]:
                        continue
                    area = (min(v + 1, v_end) - max(v, v_start)) * (min(u + 1, u_end) - max(u, u_start))
                    weight = area * sprite[v, u, ALPHA]
                    total, weights = add(total, scale(_rgb(sprite[v, u]), weight)), weights + weight
            opacity = weights * (1 / (across * down * 255))
            if opacity > 1 / 255:
                behind = _rgb(colour[row, column])
                ink = (
                    add((255.0, 255.0, 255.0), scale(behind, -1.0)) if inverts else scale(total, 1 / weights)
                )
                _store(colour[row, column], mix(behind, ink, opacity))
                if relabels or not labels[row, column]:
                    labels[row, column] = label


@inlined
def _first_voxel(voxels: Bytes, eye: Vector, direction: Vector) -> tuple[float, int, int, int, int]:
    """Where a ray meets an opaque voxel: its t (0 for a miss), the axis of the face, and the voxel."""
    rates = 1 / (direction[0] or TINY), 1 / (direction[1] or TINY), 1 / (direction[2] or TINY)
    t, leave, axis = NEAR, np.inf, 0
    for side in range(3):
        first, second = -eye[side] * rates[side], (voxels.shape[side] - eye[side]) * rates[side]
        if min(first, second) > t:
            t, axis = min(first, second), side
        leave = min(leave, max(first, second))
    while t + TINY < leave:
        inside = add(eye, scale(direction, t + TINY))
        x, y, z = _index(inside, voxels, 0), _index(inside, voxels, 1), _index(inside, voxels, 2)
        if voxels[x, y, z, ALPHA]:
            return t, axis, x, y, z
        next_x = (x + (rates[0] > 0) - eye[0]) * rates[0]
        next_y = (y + (rates[1] > 0) - eye[1]) * rates[1]
        next_z = (z + (rates[2] > 0) - eye[2]) * rates[2]
        crossing = min(next_x, next_y, next_z)
        t, axis = max(crossing, t + TINY), 0 if crossing == next_x else 1 if crossing == next_y else 2
    return 0.0, 0, 0, 0, 0


@inlined
def _bounds(matrix: Floats, size: Vector, focal: float, width: int, height: int) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of the pixels in which a box may show."""
    left, top, right, bottom, nearest, farthest = np.inf, np.inf, -np.inf, -np.inf, np.inf, -np.inf
    for corner in range(8):
        ahead = -_corner(matrix, size, corner)[2]
        nearest, farthest = min(nearest, ahead), max(farthest, ahead)
    if farthest < NEAR:
        return 0, 0, 0, 0
    for corner in range(8):
        x, y, z = _corner(matrix, size, corner)
        # A box that reaches behind the eye is cut by the near plane, so its corners count there too.
        for ahead in (max(-z, NEAR), NEAR if nearest < NEAR else -z):
            column, row = width / 2 + focal * x / ahead, height / 2 - focal * y / ahead
            left, top, right, bottom = min(left, column), min(top, row), max(right, column), max(bottom, row)
    return (
        int(clamp(left, 0, width)),
        int(clamp(top, 0, height)),
        int(clamp(right + 1, 0, width)),
        int(clamp(bottom + 1, 0, height)),
    )


@inlined
def _corner(matrix: Floats, size: Vector, corner: int) -> Vector:
    point = _column(matrix, 3)
    for axis in range(3):
        point = add(point, scale(_column(matrix, axis), size[axis] * (corner >> axis & 1)))
    return point


@inlined
def _inverse(matrix: Floats) -> Rows:
    """Of its 3x3 part. Row n is a normal of the faces across axis n."""
    x, y, z = _column(matrix, 0), _column(matrix, 1), _column(matrix, 2)
    per_volume = 1 / dot(x, cross(y, z))
    return scale(cross(y, z), per_volume), scale(cross(z, x), per_volume), scale(cross(x, y), per_volume)


@inlined
def _transformed(rows: Rows, vector: Vector) -> Vector:
    return dot(rows[0], vector), dot(rows[1], vector), dot(rows[2], vector)


@inlined
def _shade(normal: Vector, lighting: Floats) -> tuple[float, float]:
    """The brightness of the faces on the low and on the high side of an axis."""
    normal = scale(normal, 1 / math.sqrt(dot(normal, normal)))
    first, second = dot(normal, _row(lighting, 2)), dot(normal, _row(lighting, 3))
    low, high = max(-first, 0.0) + max(-second, 0.0), max(first, 0.0) + max(second, 0.0)
    return min(AMBIENT + DIFFUSE * low, 1.0), min(AMBIENT + DIFFUSE * high, 1.0)


@inlined
def _ray(column: float, row: float, focal: float, width: int, height: int) -> Vector:
    return (column - width / 2) * (1 / focal), (height / 2 - row) * (1 / focal), -1.0


@inlined
def _index(point: Vector, voxels: Bytes, axis: int) -> int:
    return min(max(int(point[axis]), 0), voxels.shape[axis] - 1)


@inlined
def _row(matrix: Floats, row: int) -> Vector:
    return matrix[row, 0], matrix[row, 1], matrix[row, 2]


@inlined
def _column(matrix: Floats, column: int) -> Vector:
    return matrix[0, column], matrix[1, column], matrix[2, column]


@inlined
def _rgb(texel: Bytes) -> Vector:
    return float(texel[0]), float(texel[1]), float(texel[2])


@inlined
def _store(pixel: Bytes, value: Vector) -> None:
    for channel in range(3):
        pixel[channel] = int(clamp(value[channel], 0.0, 255.0) + 0.5)
