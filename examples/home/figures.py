"""The picture on the home page."""

from home.lesson import correct, found, guesses, kept, missed, street

# isort: split

# %% at-work
from detcore import figures as fig
from detcore.wording import t

# Only the larger boxes have room for a label.
names = fig.detections_layer(found).labels
widths = found.boxes[:, 2] - found.boxes[:, 0]
labels = [name if width > 100 else "" for name, width in zip(names, widths, strict=True)]
drawn = fig.picture(street, fig.Layer(found.boxes, "kept", labels, name=""))
caption = t(
    f"A real detector on a drawn street: {guesses:,} guesses, {kept} boxes kept, "
    f"{correct} of them correct, and {missed} objects missed.",
    f"ตัวตรวจจับจริงกับภาพวาดท้องถนน: ทาย {guesses:,} กรอบ เก็บไว้ {kept} กรอบ "
    f"ในจำนวนนี้ถูกต้อง {correct} กรอบ และมีวัตถุตกหล่น {missed} ชิ้น",
)
fig.show(fig.figure(drawn, caption))
