std = "lua54"
globals = { "reel" }
max_line_length = 100
exclude_files = { "build*/" }
-- Definition files declare functions without bodies.
files["**/*.d.lua"] = { unused = false, unused_args = false }
-- The editor's scripts run among its commands.
files["tools/edit/lua/scripts"] = { read_globals = { "edit" } }
