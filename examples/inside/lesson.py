"""The numbers and claims of chapter 5."""

# %% graph
from detcore import samples

network = samples.graph("street")
print(network.input_size)
print(len(network.layers))

# %% sizes
from detcore import ssd_anchors

side = network.input_size[0]
assert network.input_size == (side, side)
assert samples.graph("photo").input_size == (side, side)

layer_count = len(network.layers)
anchor_count = len(ssd_anchors())

# %% camera
frame_width, frame_height = 1920, 1080
pixels_left = (side * side) / (frame_width * frame_height)

# %% squeeze
car_width, car_height = 40, 24

seen_width = car_width * side / frame_width
seen_height = car_height * side / frame_height
print(round(seen_width, 1), round(seen_height, 1))

# %% filter
import numpy as np

patch = np.zeros((7, 7), dtype=int)
patch[2:, 3:] = 1  # the corner of something bright
edge_filter = np.array([[-1, 0, 1], [-1, 0, 1], [-1, 0, 1]])

response = np.zeros((5, 5), dtype=int)
for y in range(5):
    for x in range(5):
        window = patch[y : y + 3, x : x + 3]
        response[y, x] = (window * edge_filter).sum()
print(response[3])  # one row of the response

# %% filter-cost
on_edge = response[3, 1]  # the marked window
assert on_edge == response.max()
assert not response[:, [0, 3, 4]].any(), "only the edge responds"

# Each weight is used once for each cell of the response.
filter_weights = edge_filter.size
small_cost = filter_weights * response.size

# %% map-sizes
from detcore.anchors import GRIDS

# A stage is all the layers whose feature maps have one size.
sizes = sorted({layer.width for layer in network.layers}, reverse=True)
stages = [[layer for layer in network.layers if layer.width == size] for size in sizes]
cell_widths = [side / size for size in sizes]

most_channels = []
for stage in stages:
    channels = [layer.out_channels for layer in stage if not layer.predicts]
    most_channels.append(max(channels))

with_heads = {layer.width for layer in network.layers if layer.predicts}
assert sorted(with_heads, reverse=True) == list(GRIDS), "the heads sit on the six grids"

finest = GRIDS[0]
finest_cell = side / finest
assert seen_width < finest_cell / 2
assert car_width > car_height and seen_width < seen_height, "a wide car becomes a tall one"

# %% heads
classes = len(samples.card("street").classes)
heads = [layer for layer in network.layers if layer.predicts]
answers = sum(h.width * h.height * h.out_channels for h in heads)
print(answers, answers / (4 + classes))

# %% cost
for name in ("street", "photo"):
    graph = samples.graph(name)
    print(f"{name:6} {graph.weights:,} weights")
    print(f"{name:6} {graph.multiply_adds:,} multiply-adds")

# %% cost-by-map
assert answers == anchor_count * (4 + classes)

million_weights = network.weights / 1e6
million_steps = network.multiply_adds / 1e6

weight_shares = []
work_shares = []
for stage in stages:
    weight_shares.append(sum(layer.weights for layer in stage) / network.weights)
    work_shares.append(sum(layer.multiply_adds for layer in stage) / network.multiply_adds)

early = sizes.index(finest)  # how many stages come before the finest grid
early_weights = sum(weight_shares[:early])
early_work = sum(work_shares[:early])
assert early_work > 10 * early_weights, "the large maps hold few weights and do much work"

# %% split
from itertools import pairwise

neighbours = pairwise(network.layers)
pairs = [(a, b) for a, b in neighbours if a.kind == "depthwise"]
look, mix = max(pairs, key=lambda pair: pair[1].weights)
k, m, n = look.kernel, mix.in_channels, mix.out_channels

standard = k * k * m * n
separable = k * k * m + m * n
print(standard, separable)

# %% unsplit
assert separable == look.weights + mix.weights
saving = standard / separable
pair_count = len(pairs)

# Swap each pair for one standard layer, which mixes the channels at every place in its window.
unsplit = network.multiply_adds
for depthwise, pointwise in pairs:
    assert pointwise.kind == "pointwise"
    assert pointwise.in_channels == depthwise.out_channels
    unsplit -= depthwise.multiply_adds + pointwise.multiply_adds
    unsplit += depthwise.kernel**2 * pointwise.multiply_adds

whole_saving = unsplit / network.multiply_adds
assert 1 < whole_saving < saving < k * k

# The added layers make the maps that are smaller than the second grid.
photo_network = samples.graph("photo")
street_kinds = {layer.kind for layer in network.layers if layer.width < GRIDS[1]}
photo_kinds = {layer.kind for layer in photo_network.layers if layer.width < GRIDS[1]}
assert "standard" in photo_kinds - street_kinds, "only photo's added layers are standard"
