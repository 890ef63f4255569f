"""What chapter 12 computes, and what it claims about the results."""

# %% one-frame
# Made-up times in milliseconds, chosen to be easy to add.
stages = {"fetch": 10, "network": 25, "tidy": 5, "draw": 10}

latency = sum(stages.values())
fps = 1000 / latency
print(latency, "ms,", fps, "FPS")

# %% network-alone
advertised = 1000 / stages["network"]
assert 2 * stages["network"] == latency, "the network takes half the time"

# %% slowest-stage
# When all the stages work at once, the slowest one sets the pace.
slowest_stage = max(stages.values())
overlapped_fps = 1000 / slowest_stage
assert overlapped_fps > fps

# %% queue
CAMERA_FPS, SECONDS = 25, 60
backlog = (CAMERA_FPS - fps) * SECONDS
seconds_behind = backlog / fps
print(backlog, "frames waiting,", seconds_behind, "s of work")

# %% count-work
import settings

from detcore import nms_trace, samples
from detcore.detections import Detections

network_work = samples.graph("street").multiply_adds


def boxes_into_nms(picture: str, min_score: float) -> Detections:
    return samples.candidates(picture).best_class().above(min_score)


def count_ious(passing: Detections) -> int:
    """How many IoUs chapter 6's ten lines work out for these boxes."""
    trace = nms_trace(passing.boxes, passing.scores, iou_limit=settings.IOU_LIMIT)
    waiting = len(passing)
    ious = 0
    for keeper in trace.kept:
        waiting -= 1  # the keeper leaves the queue...
        ious += waiting  # ...and is compared with all the rest
        waiting -= len(trace.removed_by(keeper))
    return ious


floors = [0.9, settings.MIN_SCORE, 0.05, 0]
jam_boxes = {floor: boxes_into_nms("street-jam", floor) for floor in floors}
jam_ious = {floor: count_ious(jam_boxes[floor]) for floor in floors}

usual_ious = jam_ious[settings.MIN_SCORE]
all_ious = jam_ious[0]
assert all_ious > 20 * usual_ious, "a low minimum score multiplies the work of NMS"

quiet_ious = count_ious(boxes_into_nms("street-quiet", settings.MIN_SCORE))
assert quiet_ious < usual_ious

# %% enough
KM_PER_HOUR, METRES_IN_VIEW, SIGHTINGS = 60, 25, 3

metres_per_second = KM_PER_HOUR / 3.6
needed_fps = SIGHTINGS * metres_per_second / METRES_IN_VIEW
metres_while_waiting = metres_per_second * latency / 1000
print(f"{needed_fps:.1f} FPS, {metres_while_waiting:.1f} m")
