"""The one list of models. It imports nothing, so that help texts and settings can show it."""

# Each is the file of that name in model/networks/.
TRAINABLE = ("autoencoder", "two-stage", "deepfill", "edgeconnect", "unet")
TRAINED_BY_DEFAULT = ("autoencoder", "two-stage", "unet")

# Each is a weights file in model/.
PRETRAINED = ("pretrained", "pretrained-autoencoder", "pretrained-two-stage")
CLASSICAL = ("patchmatch", "telea")
BUILT_IN = (*PRETRAINED, *CLASSICAL)
