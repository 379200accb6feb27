"""A simulated rig: camera, scale, chessboards and croakers whose true measures are known."""
