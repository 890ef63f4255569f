"""Writes what `transformers` makes of a drawn scene and some texts, for `test_owl_vit.py`.

Run `python -m tests.inference.owl_vit_oracle` where `transformers` and `torch` are installed.
It also prints how far our import is from it, and the time that each takes for a picture.
"""

import json
import time
from pathlib import Path

import numpy as np
from PIL import Image

from detcore.boxes import convert
from detcore.inference import load_detector, owl_vit
from detcore.scenes import draw_scene

FIXTURE = Path(__file__).with_name("fixtures") / "owl-vit.json"
SEED = 3
PHRASES = ["car", "tuk-tuk", "person", "man in a red shirt on a blue motorcycle"]
TEXTS = [
    "a photo of a tuk-tuk",
    "  A Driver's\tHELMET, they'll say!",
    "bus no. 511 (air-con)...",
    "café cafe\u0301 İ ß",
    "ตุ๊กตุ๊ก",
    "🛺 50% ½",
    "",
]


def scene():
    return draw_scene(SEED, light="day").picture


def timed(work):
    """What `work` returns, and the least CPU time of three runs."""
    seconds = []
    for _ in range(3):
        began = time.process_time()
        result = work()
        seconds.append(time.process_time() - began)
    return result, min(seconds)


def main():
    import torch
    import transformers

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    name, revision = owl_vit.PUBLISHED.repository, owl_vit.PUBLISHED.revision
    model = transformers.OwlViTForObjectDetection.from_pretrained(name, revision=revision)
    resizer = transformers.OwlViTImageProcessorPil.from_pretrained(name, revision=revision)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, revision=revision)
    ours, picture = load_detector("owl-vit", find=PHRASES, threads=1), scene()
    prompts = [ours.card.prompt.format(phrase) for phrase in PHRASES]
    tokens = tokenizer(prompts, padding="max_length", return_tensors="pt")

    answer, their_time = timed(
        lambda: model(**tokens, **resizer(Image.fromarray(picture), return_tensors="pt"))
    )
    scores, boxes = (
        part[0].double().numpy() for part in (answer.logits.sigmoid(), answer.pred_boxes)
    )
    boxes = convert(boxes, "cxcywh", "xyxy")
    # The best three regions for each phrase, and some from all over the picture.
    rows = np.union1d(np.argsort(-scores, axis=0)[:3], np.arange(0, len(boxes), 25))
    figures = {
        "made_with": f"transformers {transformers.__version__}, torch {torch.__version__}",
        "tokens": [tokenizer(text).input_ids for text in TEXTS],
        "rows": rows.tolist(),
        "scores": scores[rows].round(6).tolist(),
        "boxes": boxes[rows].round(6).tolist(),
    }
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in figures.items())
    FIXTURE.write_text("{\n" + ",\n".join(lines) + "\n}\n")

    found, our_time = timed(lambda: ours.candidates(picture))
    fractions = found.boxes / np.tile(picture.shape[1::-1], 2)
    print(f"Largest difference in a score: {np.abs(found.class_scores - scores).max():.1e}")
    print(f"Largest difference in a box edge: {np.abs(fractions - boxes).max():.1e}")
    print(f"CPU seconds for a picture: detcore {our_time:.2f}, transformers {their_time:.2f}")


if __name__ == "__main__":
    main()
