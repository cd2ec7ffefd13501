"""Runs the network under thinc, and stores its weights as safetensors."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import safetensors.torch
import torch
from thinc.api import Optimizer, PyTorchShim, get_torch_default_device, torch2xp, xp2torch
from torch import Tensor, nn

from spacy_ccg.models.cpu import has_fast_bfloat16
from spacy_ccg.models.inputs import Scores
from spacy_ccg.models.integer import in_integers, kernels
from spacy_ccg.models.network import Network


class NetworkShim(PyTorchShim):
    """thinc's optimizer updates the parameters; this class moves arrays in and out."""

    def __init__(self, network: Network) -> None:
        super().__init__(network, device=get_torch_default_device())
        self.network = network
        self._integer_network: nn.Module | None = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_integer_network": None}

    def finish_update(self, optimizer: Optimizer) -> None:
        """Take an optimizer's step."""
        super().finish_update(optimizer)
        self.weights_changed()

    def weights_changed(self) -> None:
        """Forget the copy in integers."""
        self._integer_network = None

    def measure_vectors(self, sample: Any) -> None:
        """Standardise a tok2vec layer's output as this sample of it asks."""
        projection: Any = self.network.vectors
        projection.measure(xp2torch(sample, device=self.device))

    @contextmanager
    def use_params(self, params: Any) -> Iterator[None]:
        """Use other weights for a while, such as the optimizer's averages."""
        # thinc's own method looks for other keys than those that it gives the optimizer.
        swapped = [
            (parameter, parameter.data, params[self.id, name])
            for name, parameter in self.network.named_parameters()
            if (self.id, name) in params
        ]
        for parameter, _, given in swapped:
            parameter.data = xp2torch(given, device=parameter.device)
        self.weights_changed()
        try:
            yield
        finally:
            for parameter, own, _ in swapped:
                parameter.data = own
            self.weights_changed()

    @property
    def location(self) -> torch.device:
        """The device that the weights are on now."""
        return self.network.tags.output.weight.device

    def predictor(self, integers: bool) -> nn.Module:
        """The network, in integers if these are wanted and faster."""
        if not integers or self.location.type != "cpu" or kernels() is None:
            return self.network
        if self._integer_network is None:
            self._integer_network = in_integers(self.network)
        return self._integer_network

    def score(
        self,
        arrays: dict[str, Any],
        is_train: bool,
        dropout: float,
        integers: bool,
        learns_vectors: bool,
    ) -> tuple[Scores, Callable[[Tensor], Any]]:
        """The scores, and a callback from their loss to the gradient of the tok2vec vectors."""
        device = self.location
        tensors = {name: xp2torch(array, device=device) for name, array in arrays.items()}
        if is_train and learns_vectors:
            tensors["vectors"].requires_grad_()
        # Half precision nearly doubles the speed of training. It is not for predicting, where it
        # would make a sentence's analysis depend on the others in its batch.
        is_half = is_train and has_fast_bfloat16()
        is_right = is_half == torch.is_autocast_enabled("cpu")
        with (
            nullcontext() if is_right else torch.autocast("cpu", enabled=is_half),
            torch.inference_mode(not is_train),
            torch.set_grad_enabled(is_train),
        ):
            network = self.predictor(integers and not is_train)
            outputs = network(**tensors, dropout=dropout * is_train)

        def backprop(loss: Tensor) -> Any:
            loss.backward()
            d_vectors = tensors["vectors"].grad if learns_vectors else None
            return None if d_vectors is None else torch2xp(d_vectors)

        return Scores(*(own if is_train else own.cpu().numpy() for own in outputs)), backprop

    def weights(self, half: bool = False) -> bytes:
        """The parameters as a safetensors file, optionally in half the space."""
        state = {name: tensor.cpu() for name, tensor in self.network.state_dict().items()}
        if half:
            state = {name: t.half() if t.is_floating_point() else t for name, t in state.items()}
        return safetensors.torch.save(state)

    def load_weights(self, data: bytes) -> None:
        """The inverse of `weights`."""
        self.network.load_state_dict(safetensors.torch.load(data))
        self.weights_changed()
