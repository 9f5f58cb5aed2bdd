"""Minecraft Java's overworld from a seed: exact biomes, terrain and ground, with plants of our own."""
