std = "lua54"
max_line_length = 120
read_globals = { "golly" }
-- The prelude's job is to change the globals that a script gets.
files["crates/script/lua/prelude.lua"] = { globals = { "golly" }, ignore = { "121", "122" } }
