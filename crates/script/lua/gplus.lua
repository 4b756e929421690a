-- The helpers that Golly's scripts get from require "gplus".
local _, is_abort = ...
local g = golly()

local gp = {
    inside = 0, outside = 1,
    left_right = 0, top_bottom = 1, up_down = 1,
    clockwise = 0, anticlockwise = 1,
    identity = { 1, 0, 0, 1 },
    flip = { -1, 0, 0, -1 },
    flip_x = { -1, 0, 0, 1 },
    flip_y = { 1, 0, 0, -1 },
    swap_xy = { 0, 1, 1, 0 },
    swap_xy_flip = { 0, -1, -1, 0 },
    rcw = { 0, -1, 1, 0 },
    rccw = { 0, 1, -1, 0 },
}

function gp.int(number)
    return number < 0 and math.ceil(number) or math.floor(number)
end

function gp.round(number)
    return gp.int(number + (number < 0 and -0.5 or 0.5))
end

local function best(array, better_of)
    local found = array[1]
    for _, item in ipairs(array) do found = better_of(found, item) end
    return found
end

function gp.min(array) return best(array, math.min) end

function gp.max(array) return best(array, math.max) end

function gp.equal(first, second)
    for index, item in ipairs(first) do
        if second[index] ~= item then return false end
    end
    return #first == #second
end

function gp.validint(text)
    return text:gsub(",", ""):match("^[+-]?%d+$") ~= nil
end

function gp.split(text, separator)
    separator = separator or " "
    local fields, from = {}, 1
    while separator ~= "" do
        local first, last = text:find(separator, from, true)
        if not first then break end
        fields[#fields + 1] = text:sub(from, first - 1)
        from = last + 1
    end
    if from <= #text or #fields == 0 then fields[#fields + 1] = text:sub(from) end
    return table.unpack(fields)
end

-- A handler for xpcall.
function gp.trace(message)
    return is_abort(message) and message or debug.traceback(tostring(message), 2)
end

function gp.getposint()
    local x, y = g.getpos()
    return tonumber(x), tonumber(y)
end

function gp.setposint(x, y)
    g.setpos(tostring(x), tostring(y))
end

function gp.getedges(box)
    return box[1], box[2], box[1] + box[3] - 1, box[2] + box[4] - 1
end

function gp.rect(box)
    if #box == 0 then return { empty = true } end
    if #box ~= 4 or box[3] <= 0 or box[4] <= 0 then
        error("a rectangle is empty, or has x, y and a width and a height above 0", 2)
    end
    local left, top, right, bottom = gp.getedges(box)
    return {
        empty = false,
        x = left, y = top, wd = box[3], ht = box[4],
        left = left, top = top, right = right, bottom = bottom, width = box[3], height = box[4],
        visible = function() return g.visrect(box) end,
    }
end

-- Of a pattern, or of an array of cells.
function gp.getminbox(pattern)
    local cells = pattern.array or pattern
    local stride = #cells % 2 == 1 and 3 or 2
    if #cells < stride then return gp.rect({}) end
    local left, top, right, bottom = cells[1], cells[2], cells[1], cells[2]
    for index = 1, #cells - stride + 1, stride do
        left, right = math.min(left, cells[index]), math.max(right, cells[index])
        top, bottom = math.min(top, cells[index + 1]), math.max(bottom, cells[index + 1])
    end
    return gp.rect({ left, top, right - left + 1, bottom - top + 1 })
end

-- Each is { x, y, matrix }. Gives the one that does the first and then the second.
function gp.compose(first, second)
    local x, y, a = table.unpack(first)
    local b = second[3]
    return {
        second[1] + x * b[1] + y * b[2],
        second[2] + x * b[3] + y * b[4],
        { b[1] * a[1] + b[2] * a[3], b[1] * a[2] + b[2] * a[4], b[3] * a[1] + b[4] * a[3], b[3] * a[2] + b[4] * a[4] },
    }
end

-- The six numbers of a transform, from x, y and a matrix, or from a table of those three.
local function six_numbers(x, y, matrix)
    if type(x) == "table" then return six_numbers(table.unpack(x)) end
    return x or 0, y or 0, table.unpack(matrix or gp.identity)
end

local operators = {}

function operators.__add(first, second)
    return gp.pattern(g.join(first.array, second.array))
end

function operators.__index(pattern, key)
    if type(key) == "number" then return gp.pattern(g.evolve(pattern.array, key)) end
end

-- From text, an array of cells or another pattern.
function gp.pattern(source, ...)
    local pattern = {}
    if type(source) == "string" then
        pattern.array = g.parse(source, six_numbers(...))
    else
        pattern.array = g.transform(source and source.array or source or {}, six_numbers(...))
    end

    function pattern.t(...) return gp.pattern(pattern, ...) end

    function pattern.put(...) g.putcells(pattern.array, six_numbers(...)) end

    function pattern.display(title, ...)
        g.new(title or "untitled")
        pattern.put(...)
        g.fit()
    end

    function pattern.save(path) g.store(pattern.array, path) end

    -- The same cells, all in one state.
    function pattern.state(state)
        local cells, triples = pattern.array, {}
        local stride = #cells % 2 == 1 and 3 or 2
        for index = 1, #cells - stride + 1, stride do
            table.move({ cells[index], cells[index + 1], state }, 1, 3, #triples + 1, triples)
        end
        if #triples % 2 == 0 then triples[#triples + 1] = 0 end
        return gp.pattern(triples)
    end

    return setmetatable(pattern, operators)
end

return gp
