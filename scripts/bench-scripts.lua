-- Times the loops that scripts spend their time in. It runs in Golly and in Zivot alike.
-- Each line that it writes has a name, the best milliseconds, and a result that must agree.
local g = golly()
local out = assert(io.open(g.getdir("data") .. "results.txt", "w"))
local GLIDER, R = g.parse("bo$2bo$3o!"), g.parse("b2o$2o$bo!")

local function measure(name, rule, work)
    local best, result = math.huge, nil
    for _ = 1, 3 do
        g.new("bench")
        g.setrule(rule)
        local started = g.millisecs()
        result = work()
        best = math.min(best, g.millisecs() - started)
    end
    out:write(string.format("%s\t%.1f\t%s\n", name, best, result))
end

local function set_then_get()
    local sum = 0
    for y = 1, 1000 do for x = 1, 1000 do g.setcell(x, y, (x * y + x) % 3 % 2) end end
    for y = 1, 1000 do for x = 1, 1000 do sum = sum + g.getcell(x, y) end end
    return sum
end

local function ant()
    local x, y, dx, dy = 0, 0, 0, 1
    for _ = 1, 500000 do
        local state = g.getcell(x, y)
        g.setcell(x, y, 1 - state)
        if state == 1 then dx, dy = dy, -dx else dx, dy = -dy, dx end
        x, y = x + dx, y + dy
    end
    return g.getpop()
end

local function evolving(cells, generations, times)
    return function()
        local sum = 0
        for _ = 1, times do sum = sum + #g.evolve(cells, generations) end
        return sum
    end
end

local function arithmetic()
    local sum = 0
    for index = 1, 10000000 do sum = (sum + index * index) % 1000003 end
    return sum
end

local function search()
    local sum = 0
    for gap = 1, 2000 do
        g.new("bench")
        g.putcells(R)
        g.putcells(GLIDER, -8 - gap % 20, -8)
        g.run(50)
        sum = sum + tonumber(g.getpop())
    end
    return sum
end

measure("setcell, then getcell, 10^6 each", "B3/S23", set_then_get)
measure("getcell and setcell in turn, 500,000 each", "B3/S23", ant)
measure("evolve a glider by 1, 20,000 times", "B3/S23", evolving(GLIDER, 1, 20000))
measure("evolve an R-pentomino by 100, 2,000 times", "B3/S23", evolving(R, 100, 2000))
measure("evolve an R-pentomino by 1,000, 100 times", "B3/S23", evolving(R, 1000, 100))
measure("evolve by 10 in LifeHistory, 500 times", "LifeHistory", evolving(R, 10, 500))
measure("evolve by 10 in Star Wars, 2,000 times", "345/2/4", evolving(R, 10, 2000))
measure("no function of Golly's, 10^7 sums", "B3/S23", arithmetic)
measure("new, putcells, run(50) and getpop, 2,000 times", "B3/S23", search)
out:write("the end\n")
out:close()
