"""Copies the model that pipeline.toml trained into the package, at half precision so that it stays small."""

from pathlib import Path

from mcfill.core.settings.toml import load_settings
from mcfill.model.weights import PRETRAINED, load_network, save_network, trained_on

trained = load_settings(Path(__file__).with_name("pipeline.toml")).paths.weights("unet")
network, header = load_network(trained)
save_network(PRETRAINED, network.half(), header, trained_on(trained))
print(f"{PRETRAINED}: {PRETRAINED.stat().st_size / 1e6:.1f} MB")
