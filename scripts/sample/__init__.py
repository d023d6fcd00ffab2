"""The sample character. Metres, Y up, facing +Z, so that her left is +X."""
