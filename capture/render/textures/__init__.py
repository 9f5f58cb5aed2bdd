"""Textures: our own, drawn by code from a few numbers each, or those of the user's resource pack."""
