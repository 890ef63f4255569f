"""Counting detections by camera, with what could not be read kept apart from what was empty."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from detcore.census.folders import Inventory, Source
from detcore.detections import Detections
from detcore.wording import later

COULD_NOT_BE_READ = later("could not be read")


@dataclass(frozen=True)
class Result:
    """`detections` is `None` for a picture that could not be read, and `problem` says why."""

    source: Source
    detections: Detections | None
    problem: str = ""


@dataclass
class Tally:
    """One camera's pictures, or several cameras' together."""

    camera: str
    pictures: int
    read: int = 0
    nothing_detected: int = 0
    """Pictures that were read, and in which no score reached the minimum."""
    unreadable: list[Result] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def not_reached(self) -> int:
        """Pictures that were still waiting when the run was stopped."""
        return self.pictures - self.read - len(self.unreadable)

    def add(self, result: Result) -> None:
        if result.detections is None:
            self.unreadable.append(result)
            return
        self.counts.update(result.detections.names)
        self.nothing_detected += len(result.detections) == 0
        self.read += 1


class Census:
    """A tally for each camera, and their total."""

    def __init__(self, inventory: Inventory, total_name: str) -> None:
        pictures = Counter(source.camera for source in inventory.sources)
        self.waiting = [Tally(camera, pictures[camera]) for camera in inventory.cameras]
        self.total = Tally(total_name, len(inventory.sources))

    def finished_cameras(self, results: Iterable[Result]) -> Iterator[Tally]:
        """Each camera as soon as its last picture is in. The rest stay in `waiting`."""
        tallies = {tally.camera: tally for tally in self.waiting}
        for result in results:
            tallies[result.source.camera].add(result)
            self.total.add(result)
            while self.waiting and not self.waiting[0].not_reached:
                yield self.waiting.pop(0)
