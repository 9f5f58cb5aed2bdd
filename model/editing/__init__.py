"""Filling a user's own files: their formats, their masks, and the game's HUD."""
