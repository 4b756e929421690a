-- Runs a script in a page, where calls go out as JSON and their replies come back as Lua.
local prelude, names, helpers, source, script_name = ...

local call_host, load_text, running, yield = _G.call_host, load, coroutine.running, coroutine.yield
local whole_script
_G.call_host = nil

local function escaped(sign)
    return ("\\u%04x"):format(sign:byte())
end

local function as_json(value)
    local kind = math.type(value) or type(value)
    if kind == "integer" or kind == "boolean" then
        return tostring(value)
    elseif kind == "float" and math.abs(value) < math.huge then
        return ("%.17e"):format(value)
    elseif kind == "string" then
        return '"' .. value:gsub('[%c"\\]', escaped) .. '"'
    elseif kind == "table" then
        -- As Golly reads an array, what is not a whole number is 0.
        local items = {}
        for index, item in ipairs(value) do items[index] = math.tointeger(tonumber(item) or 0) or 0 end
        return "[" .. table.concat(items, ",") .. "]"
    end
    return "null"
end

local function call(number, ...)
    local arguments = table.pack(...)
    for index = 1, arguments.n do arguments[index] = as_json(arguments[index]) end
    local json = "[" .. table.concat(arguments, ",") .. "]"
    local reply = call_host(number, json)
    -- A worker cannot block, so the script gives way until the person has answered.
    while reply == "" do
        if running() ~= whole_script then return false, "in a page a script cannot ask from inside a coroutine" end
        yield()
        reply = call_host(number, json)
    end
    return load_text(reply)()
end

local run = assert(load_text(prelude, "=prelude"))(call, names, helpers, false)
return coroutine.wrap(function()
    whole_script = running()
    return run(source, script_name)
end)
