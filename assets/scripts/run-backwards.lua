-- Replaces the pattern with a parent of it, for up to three generations back.
local g = golly()

if g.empty() then g.exit("There is no pattern.") end
local steps = 0
while steps < 3 do
    g.show("Looking for a parent…")
    local parent = zivot.predecessor(nil, 1, 10)
    if not parent then break end
    g.putcells(g.getcells(g.getrect()), 0, 0, 1, 0, 0, 1, "xor")
    g.putcells(parent)
    g.update()
    steps = steps + 1
end
g.fit()
g.show(steps > 0 and "The pattern comes back in generation +" .. steps .. "." or "No parent was found.")
