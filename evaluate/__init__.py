"""Fillers in, evidence out: metrics, sweeps, a detector, a biome probe and the report."""
