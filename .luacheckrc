std = "lua54"
globals = { "reel" }
max_line_length = 100
exclude_files = { "build*/" }
