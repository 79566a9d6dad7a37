"""Reads Reel's public headers and writes field descriptions, Lua bindings, stubs and reference."""
