"""The labs' hosts, with detectors."""

from abc import abstractmethod
from functools import cache
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from numpy.typing import NDArray

from detcore.press.live import browser_host, host, native_host
from detcore.press.live.host import Controls, Pixels
from detcore.wording import InputError, t

if TYPE_CHECKING:
    from detcore.detections import Candidates
    from detcore.detectors import Card
    from detcore.inference import Detector

RawOutputs = dict[str, NDArray[Any]]
DETR_SIDE = 480


class Host(host.Host[Controls]):
    """`controls` are the values when this load began, and `previous` is the last data that an
    earlier load yielded, or None. `changed` names the reloading controls that have changed since.
    """

    @abstractmethod
    async def run_model(self, model: str, picture: Pixels) -> RawOutputs:
        """The outputs, by name, of the ONNX graph on that model card. The first call loads it."""

    async def recordings(self, model: str) -> None:
        """Lets `samples` read a model's recordings. An SSD's are always at hand."""

    async def detect(self, model: str, picture: Pixels) -> "Candidates":
        """Every guess of that model about `picture`, before any is removed."""
        from detcore.detectors import candidates_from
        from detcore.samples import card

        height, width = picture.shape[:2]
        return candidates_from(card(model), await self.run_model(model, picture), width, height)


class NativeHost(native_host.NativeHost[Controls], Host[Controls]):
    async def run_model(self, model: str, picture: Pixels) -> RawOutputs:
        return _detector(model).outputs(picture)


class BrowserHost(browser_host.BrowserHost[Controls], Host[Controls]):
    async def run_model(self, model: str, picture: Pixels) -> RawOutputs:
        outputs = await self._browser.runModel(model, self._rgb(picture))
        if outputs is None:
            raise InputError(
                t(
                    "This device ran out of memory for {model}. Close other tabs and try again, or "
                    "use the command `detcore detect` on a computer.",
                    model=model,
                )
            )
        return {
            output.name: browser_host.array_from(output.data, output.type, *output.shape)
            for output in outputs
        }

    async def recordings(self, model: str) -> None:
        from detcore.samples import card

        if not card(model).is_ssd:
            await self._browser.loadFiles(model)


def for_labs(card: "Card") -> "Card":
    """A model as labs run it. DETR is cut down to suit a tab."""
    if card.weights.importer != "detr":
        return card
    return replace(card, weights=replace(card.weights, shortest_side=DETR_SIDE, int8=True))


@cache
def _detector(model: str) -> "Detector":
    from detcore.inference import load_detector
    from detcore.samples import card

    return load_detector(for_labs(card(model)))
