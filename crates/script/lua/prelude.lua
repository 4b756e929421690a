-- Makes golly(), and confines a script that has no full rights. Gives the function that runs a script.
--
-- call(number, ...) gives true and the function's values; or false and a message.
local call, names, helpers, has_full_rights = ...

local ABORT = "GOLLY: ABORT SCRIPT"
-- A script can replace any global, so all that confines it uses copies that are taken now.
local getinfo, traceback, is_stream = debug.getinfo, debug.traceback, io.type
local assert, error, ipairs, rawget, rawset, tostring, type = assert, error, ipairs, rawget, rawset, tostring, type
local load_text, plain_pcall = load, pcall

local function is_abort(message)
    return type(message) == "string" and message:sub(1, #ABORT) == ABORT
end

-- The place in the script itself, and not in a helper, that the present call was made from.
local function place_in_script()
    for level = 2, 50 do
        local frame = getinfo(level, "Sl")
        if not frame then break end
        if frame.source:sub(1, 1) == "@" then return frame.short_src .. ":" .. frame.currentline .. ": " end
    end
    return ""
end

local function values_of(has_worked, ...)
    if has_worked then return ... end
    local message = ...
    error(is_abort(message) and message or place_in_script() .. message, 0)
end

local g, internal = {}, {}
for index, name in ipairs(names) do
    local functions = name:sub(1, 1) == "_" and internal or g
    functions[name] = function(...) return values_of(call(index - 1, ...)) end
end

-- An error that the script has caught, to tidy up, is still its ending.
local caught = ""
g.continue = function(message)
    if message and message ~= ABORT and caught == "" then caught = tostring(message) end
end

local open_pattern = g.open
function g.open(path, ...)
    if tostring(path):lower():match("%.lua$") then
        dofile(internal._reach(path))
    else
        open_pattern(path, ...)
    end
end

function golly() return g end

for name, source in pairs(helpers) do
    package.preload[name] = function() return assert(load_text(source, "=" .. name))(internal._text, is_abort) end
end
package.preload["gplus.strict"] = function() return true end
package.preload["oplus"] = function() g.overlay() end

local function confine_files()
    local reach = internal._reach
    -- A stream or nothing may stand where a path can.
    local function confined(plain)
        return function(path, ...)
            if path ~= nil and not is_stream(path) then path = reach(path) end
            return plain(path, ...)
        end
    end
    local open, rename = io.open, os.rename
    io.lines, io.input, io.output = confined(io.lines), confined(io.input), confined(io.output)
    os.remove = confined(os.remove)
    os.rename = function(from, to) return rename(reach(from), reach(to)) end
    os.tmpname = function() return g.getdir("temp") .. math.random(1 << 30) end
    io.open = function(path, mode)
        local is_allowed, outcome = plain_pcall(reach, path)
        if is_allowed then return open(outcome, mode) end
        -- Scripts try for files that they can do without, so this does not stop one. The person is still told why.
        g.error(outcome)
        return nil, outcome
    end

    -- Compiled chunks are not checked, and so could do anything.
    local load_file = loadfile
    load = function(chunk, name, _, ...) return load_text(chunk, name, "t", ...) end
    loadfile = function(path, _, ...) return load_file(reach(path), "t", ...) end
    dofile = function(path) return assert(loadfile(path))() end
    package.path = "?.lua;?/init.lua"
    package.searchpath = nil
    package.searchers = { package.searchers[1], function(name)
        for template in package.path:gmatch("[^;]+") do
            local is_allowed, path = plain_pcall(reach, (template:gsub("%?", (name:gsub("%.", "/")))))
            local file = is_allowed and open(path)
            if file then
                file:close()
                return assert(loadfile(path)), path
            end
        end
        return "no such file beside the script"
    end }
end

local function confine()
    local function forbidden(what)
        return function() error(place_in_script() .. "in the window a script cannot " .. what, 0) end
    end
    local input = io.input
    confine_files()
    os.execute, io.popen = forbidden("start programs"), forbidden("start programs")
    package.loadlib = forbidden("load native code")
    os.exit = function() g.exit() end
    os.setlocale = function() return "C" end
    debug = { traceback = traceback, getinfo = function(level) return (getinfo(level + 1, "Sln")) end }
    package.loaded.debug = debug
    -- Esc could not end a wait for the terminal, so the usual input is an empty file.
    io.stdin = io.tmpfile()
    input(io.stdin)

    local output, write, terminal = io.output, io.write, io.stdout
    function io.write(...)
        if output() ~= terminal then return write(...) end
        internal._print(table.concat({ ... }))
        return terminal
    end
    function print(...)
        local texts = table.pack(...)
        for index = 1, texts.n do texts[index] = tostring(texts[index]) end
        internal._print(table.concat(texts, "\t") .. "\n")
    end
end

-- Once the person has pressed Esc, nothing catches the error that ends the script.
local function never_catch_a_stop(is_stopped)
    local function unless_stopped(has_worked, ...)
        if not has_worked and is_stopped() then error(ABORT, 0) end
        return has_worked, ...
    end
    local function never_catching(plain)
        return function(...) return unless_stopped(plain(...)) end
    end
    pcall, xpcall, load = never_catching(pcall), never_catching(xpcall), never_catching(load)
    coroutine.resume, coroutine.close = never_catching(coroutine.resume), never_catching(coroutine.close)

    -- Nothing can interrupt a finaliser, so a table gets none. Lua looks for one only as the metatable is set.
    local plain_setmetatable = setmetatable
    function setmetatable(object, metatable)
        local finaliser = type(metatable) == "table" and rawget(metatable, "__gc")
        if finaliser then rawset(metatable, "__gc", nil) end
        plain_setmetatable(object, metatable)
        if finaliser then rawset(metatable, "__gc", finaliser) end
        return object
    end
end

local function with_place(problem)
    local message = tostring(problem)
    if is_abort(message) then return message end
    local place = place_in_script()
    return message:find(place:match("^[^:]*"), 1, true) and message or place .. message
end

-- Gives what the script ended with, which is empty if all went well.
return function(source, name)
    local run_protected = xpcall
    if not has_full_rights then confine() end
    if _G.is_stopped then never_catch_a_stop(_G.is_stopped) end
    _G.is_stopped = nil
    -- An editor may have put a byte order mark first, and a shell its own line.
    local text = source:gsub("^\239\187\191", ""):gsub("^#", "--")
    local script, fault = load_text(text, "@" .. name, "t")
    if not script then return fault end
    local has_worked, message = run_protected(script, with_place)
    if caught ~= "" then return caught end
    return has_worked and "" or tostring(message)
end
