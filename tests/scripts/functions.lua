-- Calls Golly's functions, and writes what they return. Golly and Zivot must write the same.
local g = golly()
local out = assert(io.open(g.getdir("data") .. "results.txt", "w"))

local function text(value)
    return type(value) == "table" and "{" .. table.concat(value, ",") .. "}" or tostring(value)
end

local function say(label, ...)
    local values = table.pack(...)
    for index = 1, values.n do values[index] = text(values[index]) end
    out:write(label, ": ", table.concat(values, " "), "\n")
    out:flush()
end

local function try(label, ...)
    local is_done = pcall(...)
    g.continue("")
    say(label, is_done)
end

local function all() return g.getcells(g.getrect()) end

local function start(rule, rle)
    g.new("test")
    g.setrule(rule)
    g.putcells(g.parse(rle))
end

for _, rle in ipairs{"", "3o!", "2b o\n2$\n2o", "o!o", "A.B$pA!", "2.A", "\n.*\n**.*", "b2$"} do
    say("parse", g.parse(rle), g.parse(rle, 3, -4, 0, 1, -1, 0))
end
say("join", g.join({1, 2}, {3, 4}), g.join({1, 2}, {3, 4, 2}), g.join({1, 2}, {0}), g.join({0}, {}))
say("transform", g.transform({1, 2, 3, 4, 5, 6, 0}, 1, 1, 2, 0, 1, 1), g.transform({0}, 1, 1))
say("transform", g.transform({1.0, "2"}, 1, 1))

local GLIDER, R = "bo$2bo$3o!", "b2o$2o$bo!"
for _, rule in ipairs{
    "B3/S23", "B36/S23:T8,6", "B3/S23:P7,7", "B03/S23", "345/2/4", "LifeHistory", "B2/S34H", "WireWorld",
    "R2,C0,M1,S6..9,B6..8,NM:T40,40",
} do
    start(rule, R)
    say(rule, g.getrule(), g.numstates(), g.getwidth(), g.getheight(), g.getalgo(), g.getbase())
    say("evolve", g.evolve(g.parse(R), 0), g.evolve(g.parse(R), 1), g.evolve(g.parse(R), 9))
    g.run(9)
    say("hash", g.hash({-3, -2, 6, 5}))
    say("run", all(), g.getrect(), g.getpop(), g.getgen(), g.empty())
end
start("B3/S23", "")
say("long", #g.evolve(g.parse(R), 1103), g.evolve(g.parse(GLIDER), 40000))

for _, mode in ipairs{"or", "xor", "and", "not", "copy"} do
    start("B3/S23", "2o$bo!")
    g.putcells({0, 0, 0, 1, 2, 2}, 0, 0, 1, 0, 0, 1, mode)
    say("putcells " .. mode, all())
    start("345/2/3", "2AB$2B!")
    g.putcells({0, 0, 1, 1, 0, 2, 2, 0, 0, 0, 1, 1, 3, 3, 2}, 0, 0, 1, 0, 0, 1, mode)
    say("putcells " .. mode, all())
end
for _, mode in ipairs{"or", "xor", "and", "copy"} do
    start("B3/S23", "2o2bo$bo$4bo!")
    g.setclipstr("x = 4, y = 3\nobo$bo!")
    g.paste(0, 0, mode)
    say("paste " .. mode, all(), g.getclip())
end

for _, rect in ipairs{{0, 0, 3, 3}, {0, 0, 4, 3}, {-3, -2, 6, 5}, {-1, 0, 5, 2}, {-7, -7, 2, 5}, {1, 0, 1, 4}} do
    for name, action in ipairs{
        function() g.rotate(0) end, function() g.rotate(1) end, function() g.flip(0) end, function() g.flip(1) end,
        function() g.clear(0) end, function() g.clear(1) end, function() g.shrink() end, function() g.shrink(true) end,
        function() g.advance(0, 1) end, function() g.advance(0, 6) end, function() g.advance(1, 3) end,
        function() g.cut() g.paste(10, 10, "or") end,
    } do
        start("B3/S23", "b2o2b2o$2o3b2o$bo$bo!")
        g.select(rect)
        action()
        say("edit " .. name .. text(rect), all(), g.getselrect(), g.getgen())
    end
end

start("B3/S23:T10,10", GLIDER)
try("setcell outside", g.setcell, 5, 0, 1)
try("getcell outside", g.getcell, 0, -6)
try("putcells outside", g.putcells, {0, 5})
try("getcells outside", g.getcells, {0, 0, 6, 6})
try("select outside", g.select, {0, 0, 6, 6})
say("selection", g.getselrect())
try("state", g.setcell, 0, 0, 2)
try("state", g.putcells, {0, 0, 2})
try("fraction", g.setcell, 0.5, 0, 1)
try("empty rectangle", g.getcells, {0, 0, 0, 1})
try("rule", g.setrule, "no such rule")
g.select({})
try("no selection", g.flip, 0)
g.setrule("B3/S23:T4,4")
say("cropped", all())
g.setrule("B3/S23")
say("opened", g.getrule(), all())
start("LifeHistory", "ABC$DEF!")
g.setrule("345/2/3")
say("fewer states", all())

start("B3/S23", GLIDER)
g.setbase(3)
g.setstep(2)
g.step()
g.setcell(20, 20, 1)
g.setrule("B36/S23")
g.step()
say("step", all(), g.getgen(), g.getstep(), g.getbase())
g.reset()
say("reset", all(), g.getgen(), g.getrule(), g.getstep())
g.run(12)
say("again", all())
g.setgen("+1,000")
say("setgen", g.getgen(), g.getgen(","))
g.reset()
say("reset", all(), g.getgen())
g.run(4)
g.setgen("0")
g.run(4)
g.reset()
say("reset", all(), g.getgen())
say("hash", g.hash(g.getrect()) == (g.run(4) or g.hash(g.getrect())))
say("hash", g.hash(g.getrect()) == (g.run(1) or g.hash(g.getrect())))

local file = g.getdir("temp") .. "glider.rle"
g.store(g.parse(GLIDER, -7, 5), file)
say("load", g.load(file))
g.save(file, "rle")
g.new("other")
say("new", g.getname(), g.getgen(), g.empty(), g.getpath())
g.open(file)
say("open", all(), g.getgen(), g.getname(), g.getpath() == file)

g.setpos("-1,234", "5")
g.setmag(3)
say("view", g.getmag(), g.getpos(","))
say("visible", g.visrect({-1234, 5, 1, 1}), g.visrect({0, 0, 1, 1}))
g.fit()
say("fit", g.visrect(g.getrect()))
say("options", g.setoption("showeditbar", 0) and g.getoption("showeditbar"), g.setcursor("Move") and g.getcursor())

g.setname("first")
say("duplicate", g.duplicate(), all(), g.getgen())
g.setname("second")
g.setcell(50, 50, 1)
say("clone", g.clone(), g.getname())
g.setcell(60, 60, 1)
g.setlayer(1)
say("shared", g.getpop())
say("addlayer", g.addlayer(), g.getname(), g.empty(), g.numlayers())
g.movelayer(0, 2)
say("moved", g.getlayer(), g.getname(), g.getname(0), g.getname(1), g.getpop())
g.dellayer()
say("deleted", g.getlayer(), g.getname(), g.numlayers())
say("the end")
out:close()
