"""Fillers in, evidence out: metrics, sweeps, a detector, a biome probe and the report."""

from .. import model as model  # before any module here imports torch: see core/threads.py
