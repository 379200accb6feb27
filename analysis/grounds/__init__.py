"""Forecasting fishing grounds from position and environment."""
