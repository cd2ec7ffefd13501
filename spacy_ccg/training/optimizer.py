"""Updates a network's weights: Muon for its hidden matrices, and AdamW for the rest."""

from typing import Any

import torch
from torch import Tensor, nn

# Muon (Jordan et al. 2024) evens out the singular values of each update, with this polynomial.
# PyTorch's own does so in bfloat16, which most CPUs lack, and needs release 2.9.
_POLYNOMIAL = 3.4445, -4.7750, 2.0315
_MOMENTUM = 0.95
# The root mean square of a typical AdamW update, so that one learning rate suits both.
_UPDATE_SIZE = 0.2
_OUTPUTS = ("tags.output", "attributes", "heads.brackets")


class Muon(torch.optim.Optimizer):
    """Each group's "blocks" says how many matrices are stacked in its parameters."""

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        """Update the parameters that have a gradient."""
        for group in self.param_groups:
            for weight in (own for own in group["params"] if own.grad is not None):
                average = self.state[weight].setdefault("average", torch.zeros_like(weight))
                direction = weight.grad.lerp(average.lerp_(weight.grad, 1 - _MOMENTUM), _MOMENTUM)
                update = _orthogonal(direction.view(group["blocks"], -1, weight.shape[1]))
                size = _UPDATE_SIZE * max(update.shape[1:]) ** 0.5
                weight.mul_(1 - group["lr"] * group["weight_decay"])
                weight.sub_(update.reshape(weight.shape), alpha=group["lr"] * size)


def _orthogonal(matrices: Tensor) -> Tensor:
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonal(matrices.mT).mT
    a, b, c = _POLYNOMIAL
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(5):
        gram = matrices @ matrices.mT
        powers = torch.baddbmm(gram, gram, gram, beta=b, alpha=c)
        matrices = torch.baddbmm(matrices, powers, matrices, beta=a)
    return matrices


def make_optimizers(network: nn.Module, decay: float, muon: bool) -> list[torch.optim.Optimizer]:
    """The optimizers for all of a network's weights. The learning rates are set at each step."""
    hidden = [
        {"params": [weight], "blocks": 4 if isinstance(layer, nn.LSTM) else 1}
        for name, layer in network.named_modules()
        if muon and isinstance(layer, nn.LSTM | nn.Linear) and not name.startswith(_OUTPUTS)
        for weight in layer.parameters()
        if weight.dim() == 2
    ]
    taken = {id(group["params"][0]) for group in hidden}  # type: ignore[index]
    rest = [weight for weight in network.parameters() if id(weight) not in taken]
    adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=decay, fused=True)
    return [adam, Muon(hidden, {"lr": 0.0, "weight_decay": decay})] if hidden else [adam]
