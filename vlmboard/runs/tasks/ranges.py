"""How far a grounding file's boxes and answers reach. Never whether they meet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from scoring.screenspot import Coordinates

Size = tuple[float, float]
Answers = Iterable[tuple[Coordinates, Size | None]]

_MOST_IN_UNIT = 1.5
_OVERSHOOT = 1.02
_STRAY_SHARE = 0.02
_MUCH_LARGER = 1400
_MANY = 20
_FAR = 700


@dataclass
class BoxRanges:
    n: int = 0
    sized: int = 0
    in_unit: int = 0
    past_thousand: int = 0
    past_image: int = 0
    on_large_images: int = 0
    reversed_corners: int = 0
    unsized_points: int = 0
    fractional_points: int = 0
    """Of the harness's points in rows without a size."""
    _fifths: set[float] = field(default_factory=set)
    """The fifths of 0..1000 in which boxes begin, along axes much longer than that."""

    def add(self, box: Sequence[float], size: Size | None, point: Sequence[float] | None) -> None:
        left, top, right, bottom = box
        self.n += 1
        self.in_unit += max(box) <= _MOST_IN_UNIT
        self.past_thousand += max(box) > 1000
        self.reversed_corners += right < left or bottom < top
        if size is None:
            if point and max(point) > 0:
                self.unsized_points += 1
                self.fractional_points += max(point) <= _MOST_IN_UNIT
            return
        self.sized += 1
        self.past_image += max(left, right) > size[0] * _OVERSHOOT or max(top, bottom) > size[1] * _OVERSHOOT
        self.on_large_images += max(size) >= _MUCH_LARGER
        for start, length in zip((left, top), size, strict=True):
            if length >= _MUCH_LARGER and 0 <= start < 1000:
                self._fifths.add(start // 200)

    @property
    def within_thousand(self) -> bool:
        return self.past_thousand <= _STRAY_SHARE * self.n

    @property
    def often_past_image(self) -> bool:
        return self.past_image > _STRAY_SHARE * self.sized

    def why_thousand(self) -> str | None:
        """What shows that boxes with values above 1 are not in pixels. A few boxes show nothing."""
        if self.sized < _MANY or not self.within_thousand:
            return None
        if self.past_image > 5 * _STRAY_SHARE * self.sized:
            return f"{self.past_image:,} of them would run past their image as pixels"
        if self.on_large_images >= _MANY and len(self._fifths) == 5:
            return "they fill 0..1000 and stop there on much larger images"
        return None


class AnswerReach:
    def __init__(self) -> None:
        self._n = 0
        self._far = [0, 0]

    def watching(self, answers: Answers) -> Iterator[tuple[Coordinates, Size | None]]:
        for coordinates, size in answers:
            if coordinates.values and not coordinates.fixed and not coordinates.fractional:
                self._n += 1
                for axis in (0, 1):
                    self._far[axis] += max(coordinates.values[axis::2]) > _FAR
            yield coordinates, size

    def shortfall(self) -> str | None:
        """How many answers plainly don't fill 0..1000, if so."""
        axes = [name for name, far in zip("xy", self._far, strict=True) if far <= _STRAY_SHARE * self._n]
        return f"hardly any {' or '.join(axes)} exceeds {_FAR}" if axes and self._n >= _MANY else None
