"""Has a photo of a board counted in another process, and turns what it showed into a proposal."""
