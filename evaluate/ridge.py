"""A linear classifier on fixed features, with nothing to tune and one exact solution."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

PENALTY = 0.1


class RidgeClassifier:
    """Ridge regression onto one-hot labels, from features that are centred and scaled to unit length."""

    def __init__(self, features: NDArray[np.floating], labels: Sequence[str] | NDArray[np.str_]) -> None:
        self.classes, indices = np.unique(labels, return_inverse=True)
        self.centre = features.mean(0, dtype=np.float64)
        inputs, targets = self._normalised(features), np.eye(len(self.classes))[indices]
        self.weights = np.linalg.solve(
            inputs.T @ inputs + PENALTY * np.eye(inputs.shape[1]), inputs.T @ targets
        )

    def predict(self, features: NDArray[np.floating]) -> NDArray[np.str_]:
        return self.classes[(self._normalised(features) @ self.weights).argmax(1)]

    def _normalised(self, features: NDArray[np.floating]) -> NDArray[np.float64]:
        centred = features - self.centre
        return centred / np.linalg.norm(centred, axis=1, keepdims=True).clip(min=1e-12)
