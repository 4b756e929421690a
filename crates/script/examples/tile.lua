-- Fills the selection with copies of the pattern inside it.
local g = golly()
local gp = require "gplus"

local area = gp.rect(g.getselrect())
if area.empty then g.exit("Select an area with a small pattern in it first.") end
local tile = gp.pattern(g.getcells(g.getselrect()))
local box = gp.getminbox(tile)
if box.empty then g.exit("The selection has no cells.") end

local gap = math.tointeger(tonumber(g.getstring("How many empty cells between copies?", "3", "Tile the selection")))
if not gap or gap < 0 then g.exit("The gap is a whole number from 0 up.") end

g.clear(gp.inside)
for top = area.top, area.bottom - box.ht + 1, box.ht + gap do
    for left = area.left, area.right - box.wd + 1, box.wd + gap do
        tile.put(left - box.x, top - box.y)
    end
end
