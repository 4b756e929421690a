-- What Golly's scripts get from require "gplus.text".
local text_as_cells = ...
local gp = require "gplus"

local text = {}

-- Gives a pattern, its width and its height. In the font "mono" a dot is a cell, and in any other a block.
function text.maketext(words, font)
    local pattern = gp.pattern(text_as_cells(words, font))
    local box = gp.getminbox(pattern)
    return pattern, box.wd or 0, box.ht or 0
end

return text
