-- Runs each script that comes with Golly and needs no overlay, and writes what it leaves.
-- Golly and Zivot must write the same.
local g = golly()
local out = assert(io.open(g.getdir("data") .. "results.txt", "w"))
local folder = g.getdir("app") .. "Scripts/Lua/"
local picture = g.getdir("data") .. "giffer.gif"

-- The scripts get this table, in which the user is a list of answers, events and places.
local user, shown, pointer
function golly() return g end
function g.getstring() return table.remove(user, 1) end
function g.savedialog() return picture end
function g.show(text) shown = text:find("%S") and text or shown end
function g.getxy() return pointer end
function g.doevent() end
function g.getevent(takes)
    if takes == false then return "" end
    local event = table.remove(user, 1) or g.exit()
    pointer = event:match("^at (.*)") or pointer
    return event:find("^at ") and "" or event
end

-- Golly lists a folder in the order that the disk has it.
local getfiles = g.getfiles
function g.getfiles(path)
    local names = getfiles(path)
    table.sort(names)
    return names
end

local function digest(numbers)
    local sum = 0
    for _, number in ipairs(numbers) do sum = sum * 1000003 + number end
    return sum
end

local function run(name, rule, rle, selection, ...)
    while g.numlayers() > 1 do g.dellayer() end
    g.new("test")
    g.setrule(rule)
    g.putcells(g.parse(rle))
    g.select(selection)
    g.setoption("drawingstate", 1)
    user, shown, pointer = {...}, "", ""
    local _, failure = pcall(dofile, folder .. name .. ".lua")
    g.continue("")
    if failure and not failure:find("ABORT") then out:write("FAILED ", failure, "\n") end
    for layer = 0, g.numlayers() - 1 do
        g.setlayer(layer)
        local facts = {
            name, g.getrule(), g.getgen(), g.getpop(), table.concat(g.getrect(), ","),
            table.concat(g.getselrect(), ","), digest(g.getcells(g.getrect())),
        }
        out:write(table.concat(facts, " "), "\n")
    end
    out:flush()
    return shown
end

local function times(count, event, ...)
    if count == 0 then return ... end
    return times(count - 1, event, event, ...)
end

local LIFE, GLIDER, R, RING = "B3/S23", "bo$2bo$3o!", "b2o$2o$bo!", "6o$o4bo$o4bo$6o!"
for _, name in ipairs{"gun-demo", "bricklayer", "pd-glider", "p1100-MWSS-gun", "life-integer-gun30"} do
    run(name, LIFE, "", {})
end
for _, name in ipairs{"Life/Oscillators/p59-glider-loop", "Life-Like/alt-wicks"} do
    run("../../Patterns/" .. name, LIFE, "", {})
end
run("metafier", LIFE, GLIDER, {0, 0, 3, 3})
for _, rle in ipairs{GLIDER, "10o!", "2o$2o!", "2o!"} do out:write(run("oscar", LIFE, rle, {}), "\n") end
out:write(run("density", LIFE, R, {}), "\n")
run("tile", LIFE, GLIDER, {-9, -7, 30, 20})
run("tile", "345/2/4", "AB$.C!", {-9, -7, 30, 20})
g.setclipstr("x = 4, y = 4\n" .. GLIDER)
run("tile-with-clip", LIFE, R, {-9, -7, 30, 20})
run("invert", LIFE, R, {-2, -2, 9, 7})
run("invert", "345/2/4", "AB$.C!", {-2, -2, 9, 7})
run("make-torus", LIFE, R, {-2, -3, 9, 8})
for _, goal in ipairs{"1103", "+1,000,000"} do run("goto", LIFE, R, {}, goal) end
run("shift", LIFE, RING, {0, 0, 3, 3}, "2 1 xor")
run("toLifeHistory", LIFE, R, {})
run("toLife", "LifeHistory", "ABC$DEF!", {})
run("toChangeState", "LifeHistory", "ABC$DBF!", {}, "click 1 0 left none")
run("flood-fill", LIFE, RING, {}, "click 2 1 left none")
run("draw-lines", LIFE, "", {}, "click 0 0 left none", "at 5 9", "click 20 7 left none", "click -3 11 left none")
run("move-selection", LIFE, R, {0, 0, 3, 3}, "click 1 1 left none", "at 9 4", "key x none", "key > none", "mup left")
run("move-object", LIFE, R, {}, "click 1 1 left none", "at 9 4", "key y none", "key < none", "mup left")
local update = g.update
function g.update() return g.getgen() == "60" and g.exit() end
run("envelope", LIFE, R, {})
g.update = update
run("heisenburp", LIFE, "", {}, times(40, "key space none"))
run("slide-show", LIFE, "", {}, times(5, "key space none"))
run("giffer", LIFE, GLIDER, {-2, -2, 12, 12}, "8 5")
local gif = assert(io.open(picture, "rb"))
out:write("giffer wrote ", gif:read(6), "\nthe end\n")
gif:close()
out:close()
