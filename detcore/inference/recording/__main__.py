"""`python -m detcore.inference.recording` updates the recordings without building the pages."""

import sys

from detcore.book import models_book
from detcore.inference.recording import prepare
from detcore.wording import InputError

if __name__ == "__main__":
    try:
        updated = prepare(models_book(), update=True).differences
    except InputError as error:
        sys.exit(str(error))
    print(*updated, f"Recordings updated: {len(updated)}", sep="\n")
