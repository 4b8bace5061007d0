-- Lays out head-on collisions of two gliders, and says what each one leaves.
local g = golly()

g.new("Glider collisions")
g.setrule("B3/S23")
local glider = g.parse("bo$2bo$3o!")
for lane = 0, 5 do
    local pair = g.join(glider, g.transform(glider, 12 + lane, 12, -1, 0, 0, -1))
    local names = {}
    for code, count in pairs(zivot.census(g.evolve(pair, 1000))) do
        names[#names + 1] = count .. " × " .. (zivot.name(code) or code)
    end
    table.sort(names)
    print("lane " .. lane .. ": " .. (#names > 0 and table.concat(names, ", ") or "nothing"))
    g.putcells(pair, 60 * (lane % 3), 60 * (lane // 3))
end
g.fit()
