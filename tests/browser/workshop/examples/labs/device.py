"""Lists the reader's files with their sizes, and decodes those that are named as pictures."""

from detcore.live.controls import Files, Form, Number
from detcore.wording import escape

TITLE = "Device"


class Controls(Form):
    own = Files("Choose files", many=True)
    letters = Number("Letters to read", 1, 99, step=1, default=99, reloads=True)


async def load(host):
    chosen = await host.files("own")
    lines = []
    for path in chosen.paths:
        if path.suffix == ".txt":
            with path.open(encoding="utf-8") as file:
                about = file.read(host.controls.letters)
        else:
            pixels = await host.decode(path)
            about = f"{pixels.shape[1]}x{pixels.shape[0]} {pixels[0, 0].tolist()}"
        lines.append(f"{chosen.name_of(path)}: {about}")
    yield lines


def view(controls, lines):
    return f"<ul>{''.join(f'<li>{escape(line)}</li>' for line in lines)}</ul>"
