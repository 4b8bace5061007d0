-- Runs before every script, and puts guards in front of Lua's own ways to files and programs.
-- The unguarded functions live on only as upvalues here, which no script can reach without `debug`.
local native, g = ...

local raw_xpcall, raw_load, error, select, type = xpcall, load, error, select, type
local describe, reach, need_trust = native.describe, native.reach, native.need_trust

-- Scripts expect every error to be text.
function pcall(work, ...)
    return raw_xpcall(work, describe, ...)
end

function xpcall(work, handler, ...)
    return raw_xpcall(work, function(failure) return handler(describe(failure)) end, ...)
end

-- A stop reaches only the main thread's hook, so a coroutine needs one from its start.
for _, name in ipairs{"create", "wrap"} do
    local make = coroutine[name]
    coroutine[name] = function(work)
        native.install_hook()
        return make(work)
    end
end

-- Lua does not check compiled code, so that could do anything.
function load(chunk, name, _, ...)
    return raw_load(chunk, name, "t", ...)
end

function loadfile(path, _, ...)
    local text, name = native.read_source(path)
    if not text then return nil, name end
    return raw_load(text, name, "t", ...)
end

local loadfile = loadfile

function dofile(path)
    local chunk, failure = loadfile(path)
    if not chunk then error(failure, 2) end
    return chunk()
end

function package.searchpath(name, templates, separator, replacement)
    return native.search_path(name, templates, separator or ".", replacement or "/")
end

package.cpath = ""
package.searchers = {
    package.searchers[1],
    function(name)
        local path, failure = package.searchpath(name, package.path)
        if not path then return failure end
        return assert(loadfile(path)), path
    end,
}

local open, lines, popen, stdout, write = io.open, io.lines, io.popen, io.stdout, io.write
local input, output = io.input, io.output

function io.open(path, mode)
    return open(reach(path, mode ~= nil and mode ~= "r" and mode ~= "rb"), mode)
end

function io.lines(path, ...)
    return lines(path and reach(path, false), ...)
end

function io.input(file)
    return input((type(file) == "string" or type(file) == "number") and reach(file, false) or file)
end

function io.output(file)
    return output((type(file) == "string" or type(file) == "number") and reach(file, true) or file)
end

function io.popen(command, mode)
    return popen(need_trust(command), mode)
end

stdout:setvbuf("no")

function io.write(...)
    if output() ~= stdout then return write(...) end
    for index = 1, select("#", ...) do native.write((select(index, ...))) end
    return stdout
end

function print(...)
    local values = table.pack(...)
    for index = 1, values.n do values[index] = tostring(values[index]) end
    native.write(table.concat(values, "\t") .. "\n")
end

local execute, remove, rename = os.execute, os.remove, os.rename

function os.execute(command)
    return execute(command and need_trust(command))
end

function os.remove(path)
    return remove(reach(path, true))
end

function os.rename(from, to)
    return rename(reach(from, true), reach(to, true))
end

os.getenv, os.tmpname = native.getenv, native.tmpname

local exit = g.exit

function os.exit(code)
    exit((code == false or (type(code) == "number" and code ~= 0)) and "the script has failed" or "")
end

-- The locale is the whole process's.
function os.setlocale()
    return "C"
end

debug = {traceback = native.traceback, getinfo = native.getinfo}
package.loaded.debug = debug

-- A script that is opened runs in its own folder.
local open_file = g.open

function g.open(path)
    local script, folder = open_file(path)
    if not script then return end
    local old_folder = native.set_folder(folder)
    local is_done, failure = raw_xpcall(dofile, describe, script)
    native.set_folder(old_folder)
    if not is_done then error(failure, 0) end
end

setmetatable(g, {
    __index = function(_, name)
        return function() error("Zivot lacks Golly's function " .. tostring(name), 2) end
    end,
})

function golly()
    return g
end

-- Runs a script, with its error as text that names a file and a line.
return function(chunk, ...)
    return raw_xpcall(chunk, native.describe_last, ...)
end
