"""From a detector's raw outputs to its detections, as its card describes. No model is run here."""

from detcore.detectors.cards import Card, card_names, read_card
from detcore.detectors.decoding import candidates_from
from detcore.detectors.regions import Regions, phrase_scores, regions_from
from detcore.detectors.selection import select, suppression_groups
from detcore.detectors.tiles import merge_tiles, tile_windows

__all__ = [
    "Card",
    "Regions",
    "candidates_from",
    "card_names",
    "merge_tiles",
    "phrase_scores",
    "read_card",
    "regions_from",
    "select",
    "suppression_groups",
    "tile_windows",
]
