"""Runs the network under thinc, and stores its weights as safetensors."""

import multiprocessing
from collections.abc import Callable
from typing import Any

import safetensors.torch
import torch
from thinc.api import PyTorchShim, get_torch_default_device, torch2xp, xp2torch

from spacy_ccg.models.inputs import Scores
from spacy_ccg.models.network import Network


def has_fast_bfloat16() -> bool:
    """Whether this CPU multiplies bfloat16 numbers in hardware."""
    return bool(torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported())


def leave_cores_to_siblings() -> None:
    """Use one thread in a worker process. More would also hang, if its parent had used them."""
    if multiprocessing.parent_process() is not None:
        torch.set_num_threads(1)


class NetworkShim(PyTorchShim):
    """thinc's optimizer updates the parameters; this class moves arrays in and out."""

    def __init__(self, network: Network) -> None:
        super().__init__(network, device=get_torch_default_device())
        self.network = network

    def score(
        self, arrays: dict[str, Any], is_train: bool, dropout: float
    ) -> tuple[Scores, Callable[[Scores], Any]]:
        """The scores, and a callback from their gradient to that of the tok2vec vectors."""
        device = next(self.network.parameters()).device
        tensors = {
            name: xp2torch(array, requires_grad=is_train and name == "vectors", device=device)
            for name, array in arrays.items()
        }
        # Half precision nearly doubles the speed of training. Inference stays exact, so that a
        # sentence's analysis does not depend on the others in its batch.
        with torch.autocast("cpu", enabled=is_train and has_fast_bfloat16()):
            self.network.train(is_train)
            with torch.set_grad_enabled(is_train):
                outputs = self.network(**tensors, dropout=dropout * is_train)

        def backprop(gradient: Scores) -> Any:
            torch.autograd.backward(outputs, [xp2torch(part, device=device) for part in gradient])
            d_vectors = tensors["vectors"].grad if "vectors" in tensors else None
            return None if d_vectors is None else torch2xp(d_vectors)

        return Scores(*(torch2xp(output.detach()) for output in outputs)), backprop

    def weights(self, half: bool = False) -> bytes:
        """The parameters as a safetensors file, optionally in half the space."""
        state = {name: tensor.cpu() for name, tensor in self.network.state_dict().items()}
        if half:
            state = {name: t.half() if t.is_floating_point() else t for name, t in state.items()}
        return safetensors.torch.save(state)

    def load_weights(self, data: bytes) -> None:
        """The inverse of `weights`."""
        self.network.load_state_dict(safetensors.torch.load(data))
