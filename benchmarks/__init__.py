"""Measurements that the docs quote. Run each from the repository's root: python -m benchmarks.NAME"""
