"""Chessboard, lens and plate: from pixels to millimetres."""
