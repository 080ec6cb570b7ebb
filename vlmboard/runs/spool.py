"""Many small tuples in little memory."""

import marshal
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import Any

_Item = tuple[Any, ...]

_BLOCK_BYTES = 1 << 17


class Spool:
    """A list of plain tuples, kept as compressed blocks. As objects they would take many times the file."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._starts: list[int] = []
        self._open: list[bytes] = []
        self._open_bytes = self._count = 0

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[_Item]:
        self.seal()
        for block in self._blocks:
            yield from map(marshal.loads, _unpacked(block))

    @property
    def memory_bytes(self) -> int:
        return sum(len(block) + 100 for block in self._blocks) + self._open_bytes

    def append(self, item: _Item) -> None:
        packed = marshal.dumps(item)
        self._open.append(packed)
        self._open_bytes += len(packed)
        self._count += 1
        if self._open_bytes > _BLOCK_BYTES:
            self.seal()

    def seal(self) -> None:
        """Once sealed and no longer added to, a spool may be read from many threads."""
        if self._open:
            self._starts.append(self._count - len(self._open))
            self._blocks.append(zlib.compress(marshal.dumps(self._open), 3))
            self._open, self._open_bytes = [], 0

    def drain(self) -> Iterator[_Item]:
        """Iterate for the last time, freeing each block on the way."""
        self.seal()
        self._blocks.reverse()
        while self._blocks:
            yield from map(marshal.loads, _unpacked(self._blocks.pop()))

    def take(self, indices: Iterable[int]) -> Iterator[_Item]:
        """Quickest when the indices ascend."""
        self.seal()
        current, items = -1, []
        for index in indices:
            block = bisect_right(self._starts, index) - 1
            if block != current:
                current, items = block, _unpacked(self._blocks[block])
            yield marshal.loads(items[index - self._starts[block]])


def _unpacked(block: bytes) -> list[bytes]:
    items: list[bytes] = marshal.loads(zlib.decompress(block))
    return items
