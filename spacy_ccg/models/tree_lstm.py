"""A bidirectional TreeLSTM that takes all the words at one depth in a single step."""

import torch
from torch import Tensor, nn

from spacy_ccg.models.integer import affine, kernels


class BiTreeLSTM(nn.Module):
    """A child-sum LSTM from the leaves up, beside an LSTM from the root down."""

    def __init__(self, input_width: int, width: int) -> None:
        super().__init__()
        self.size = size = width // 2
        self.inputs = nn.Linear(input_width, 8 * size)
        self.from_children = nn.Linear(size, 3 * size, bias=False)
        self.forget_child = nn.Linear(size, size, bias=False)
        self.from_parent = nn.Linear(size, 4 * size, bias=False)

    def forward(self, vectors: Tensor, heads: Tensor, depths: Tensor) -> Tensor:
        """[words, input_width] → [words, width]. A root has depth 0."""
        order = depths.argsort(stable=True)
        rank = order.argsort()
        counts = depths.bincount()
        # Where each word's head stands among the words of the level above.
        parents = (rank[heads] - (counts.cumsum(0) - counts)[depths[heads]])[order]
        sizes = counts.tolist()
        upward, downward = self.inputs(vectors.index_select(0, order)).float().chunk(2, dim=1)
        levels = parents.split(sizes)
        # Half precision compiles a kernel for each new shape, and every level has a new one.
        with torch.autocast("cpu", enabled=False):
            up, down = upward.split(sizes), downward.split(sizes)
            halves = self._up(up, levels), self._down(down, levels)
        return torch.cat(halves, dim=1).index_select(0, rank)

    def in_integers(self) -> nn.Module:
        """The twin for predicting."""
        return _IntegerTreeLSTM(self)

    def _up(self, inputs: tuple[Tensor, ...], parents: tuple[Tensor, ...]) -> Tensor:
        states: list[Tensor] = []
        cell = inputs[0].new_zeros(0, self.size)
        for level in reversed(range(len(inputs))):
            forget, gates = inputs[level].split([self.size, 3 * self.size], dim=1)
            carried = forget.new_zeros(forget.shape)
            if states:
                parent, children = parents[level + 1], states[-1]
                gates = gates + self.from_children(carried.index_add(0, parent, children))
                kept = torch.sigmoid(forget.index_select(0, parent) + self.forget_child(children))
                carried = carried.index_add(0, parent, kept * cell)
            state, cell = _step(gates, carried)
            states.append(state)
        return torch.cat(states[::-1])

    def _down(self, inputs: tuple[Tensor, ...], parents: tuple[Tensor, ...]) -> Tensor:
        state, cell = _step(inputs[0][:, self.size :], inputs[0].new_zeros(1))
        states = [state]
        for given, parent in zip(inputs[1:], parents[1:], strict=True):
            summed = given + self.from_parent(state.index_select(0, parent))
            forget, gates = summed.split([self.size, 3 * self.size], dim=1)
            state, cell = _step(gates, torch.sigmoid(forget) * cell.index_select(0, parent))
            states.append(state)
        return torch.cat(states)


class _IntegerTreeLSTM(nn.Module):
    def __init__(self, own: BiTreeLSTM) -> None:
        super().__init__()
        layers = own.inputs, own.from_children, own.forget_child, own.from_parent
        self.read, *self.layers = (affine(layer.weight, layer.bias) for layer in layers)

    def forward(self, vectors: Tensor, heads: Tensor, depths: Tensor) -> Tensor:
        levels = depths.numpy()
        order = levels.argsort(kind="stable")
        known, parents = self.read(vectors.numpy()), heads.contiguous().numpy()
        states = kernels().tree_lstm(*self.layers, known, parents, order, levels[order])
        return torch.from_numpy(states)


def _step(gates: Tensor, carried: Tensor) -> tuple[Tensor, Tensor]:
    write, read, candidate = gates.chunk(3, dim=1)
    cell = torch.sigmoid(write) * torch.tanh(candidate) + carried
    return torch.sigmoid(read) * torch.tanh(cell), cell
