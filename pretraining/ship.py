"""Copies trained models into the package, at half precision so that they stay small.

python pretraining/ship.py SETTINGS_FILE
"""

import sys

from mcfill.core.settings.toml import load_settings
from mcfill.model import weights_file
from mcfill.model.weights import load_network, save_network, trained_on

settings = load_settings(sys.argv[1])
for model in settings.train.models:
    trained = settings.paths.weights(model)
    shipped = weights_file("pretrained" if model == "unet" else f"pretrained-{model}")
    network, header = load_network(trained)
    save_network(shipped, network.half(), header, trained_on(trained))
    print(f"{shipped}: {shipped.stat().st_size / 1e6:.1f} MB")
