"""Cameras and scales, real and simulated."""
