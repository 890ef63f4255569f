"""Chapter 13: two stages, YOLO's grid, and DETR's one-to-one assignment."""
