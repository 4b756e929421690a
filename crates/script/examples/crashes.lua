-- Tries two gliders at a right angle in every way, and lays out one crash for each different result.
local g = golly()
local gp = require "gplus"

local PITCH, COLUMNS = 56, 4

g.new("Glider crashes")
g.setrule("B3/S23")
local glider = gp.pattern("bo$2bo$3o!")
local is_known, count = {}, 0
for lane = -6, 6 do
    for delay = 0, 27 do
        local crash = glider.t(-12, -12) + glider[delay].t(15 + lane, -15, gp.flip_x)
        local ash = crash[400]
        local box = gp.getminbox(ash)
        -- A result is told by its cells and its size. Those that spread would run into their neighbours.
        local result = box.empty and "nothing" or #ash.array .. " " .. math.min(box.wd, box.ht)
        if not is_known[result] and (box.empty or math.max(box.wd, box.ht) < PITCH // 2) then
            is_known[result] = true
            crash.put(count % COLUMNS * PITCH, count // COLUMNS * PITCH)
            count = count + 1
        end
    end
end
g.fit()
g.show(count .. " different crashes. Run the world to see them.")
