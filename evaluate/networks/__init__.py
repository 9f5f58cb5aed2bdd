"""The pretrained networks that judge fills. They run in full precision, so scores match other tools'."""
