-- Tries straight rows of cells, and keeps the one that takes longest to settle.
local g = golly()

local most = math.tointeger(tonumber(g.getstring("Try every row up to how many cells?", "25", "Longest row")))
if not most or most < 1 then g.exit("That is not a number of cells.") end

g.new("Longest row")
g.setrule("B3/S23")
local best, longest = 1, 0
for length = 1, most do
    g.show("Trying " .. length .. " cells…")
    local lifespan = zivot.identify(g.parse(length .. "o!")).lifespan or 0
    if lifespan > longest then best, longest = length, lifespan end
end
g.putcells(g.parse(best .. "o!"))
g.fit()
g.show("A row of " .. best .. " cells takes " .. longest .. " generations to settle.")
