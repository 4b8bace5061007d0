std = "lua54"
max_line_length = 120
read_globals = {"golly", "zivot"}
-- These put their own functions in the place of the usual ones.
files["src/script/prelude.lua"] = {globals = {"golly"}, ignore = {"121", "122"}}
files["tests/scripts/shipped.lua"] = {globals = {"golly"}}
