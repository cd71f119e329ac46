"""One network's losses and optimisers."""

from collections import defaultdict

import torch
from network import UNKNOWN_INPUT, Network, corrected_alpha
from torch import Tensor
from torch.nn import functional


def mean_size(error: Tensor) -> Tensor:
    """The mean absolute value of each crop, rounded off near zero."""
    return (error.square() + 1e-5).sqrt().mean((1, 2, 3)) - 1e-5**0.5


def loss_of(network: Network, inputs: Tensor, truth: Tensor) -> Tensor:
    unknown = inputs[:, UNKNOWN_INPUT : UNKNOWN_INPUT + 1].float()
    gains, guesses = network(inputs)
    alpha = corrected_alpha(inputs, gains)
    # The product clamps. The gradient passes the clamp, or a pixel that is surely wrong could never recover.
    error = (alpha + (alpha.clamp(0, 1) - alpha).detach() - truth) * unknown
    entropy = torch.zeros(len(inputs))
    for guess in guesses:
        target, weight = (functional.avg_pool2d(t, t.shape[-1] // guess.shape[-1]) for t in (truth, unknown))
        entropy += functional.binary_cross_entropy_with_logits(guess, target, weight, reduction="none").mean((1, 2, 3))
    sizes = mean_size(error)
    slopes = mean_size(error.diff(dim=2)) + mean_size(error.diff(dim=3))
    # Crops that nobody could solve must not drown out the rest.
    return ((sizes + 0.4 * slopes + 0.08 * entropy) / (sizes.detach() + 0.01).sqrt()).mean()


class Muon:
    """Momentum whose matrix is made orthogonal before each step (Jordan et al., 2024), for convolutions."""

    def __init__(self, weights: list[Tensor]) -> None:
        alike = defaultdict(list)
        for weight in weights:
            alike[weight.shape].append(weight)
        self.groups = list(alike.values())
        self.momenta = [torch.zeros(len(group), *group[0].shape) for group in self.groups]

    @torch.no_grad()
    def step(self, rate: Tensor, decay: float) -> None:
        for group, momentum in zip(self.groups, self.momenta, strict=True):
            gradients = torch.stack([weight.grad for weight in group])  # type: ignore[misc]
            matrix = gradients.lerp(momentum.lerp_(gradients, 0.07), 0.93).flatten(2)
            matrix = functional.normalize(matrix, dim=(1, 2)).to(torch.bfloat16 if matrix.is_cuda else torch.float32)
            for _ in range(5):
                gram = matrix @ matrix.mT
                matrix = matrix.baddbmm(gram.baddbmm(gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
            for weight, update in zip(
                group, (matrix.view_as(gradients) + decay * torch.stack(group)) * rate, strict=True
            ):
                weight.sub_(update)


class Learner:
    """On a GPU it records its third step and replays that, since launching from Python would take most of the time."""

    def __init__(self, network: Network) -> None:
        self.network = network
        *hidden, last = network.weights
        self.muon = Muon(list(hidden))
        self.rate = torch.zeros(())
        rest = [last, *network.biases, *network.heads]
        self.adam = torch.optim.Adam(rest, self.rate, (0.9, 0.99), capturable=self.rate.is_cuda)
        self.batch: list[Tensor] = []
        self.summed_loss = torch.zeros(())
        self.steps = 0
        self.graph: torch.cuda.CUDAGraph | None = None

    def step(self, inputs: Tensor, truth: Tensor, pace: float) -> None:
        self.batch = self.batch or [torch.empty_like(inputs, memory_format=torch.channels_last), truth.clone()]
        for kept, given in zip(self.batch, (inputs, truth), strict=True):
            kept.copy_(given)
        self.rate.fill_(1e-3 * pace)
        self.steps += 1
        if self.steps == 3 and inputs.is_cuda:
            self.graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(self.graph):
                self.descend()
        if self.graph:
            self.graph.replay()
        else:
            self.descend()

    def descend(self) -> None:
        loss = loss_of(self.network, *self.batch)
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        self.adam.step()
        self.muon.step(5 * self.rate, decay=0.025)
        self.summed_loss += loss.detach()
        self.network.zero_grad()
