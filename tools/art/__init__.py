"""Reel's art kit: low-poly shapes, skeletons and clips, written as GLB files. See docs/art.md."""
