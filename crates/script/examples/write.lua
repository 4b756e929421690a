-- Writes your words in blocks, which stay as they are until something hits them.
local g = golly()
local text = require "gplus.text"

local words = g.getstring("What shall it say?", "Hello, Life!", "Write in still lifes")
local pattern, width = text.maketext(words)

-- Under another rule, blocks may not keep still.
if g.getrule() ~= "B3/S23" then
    g.new(words)
    g.setrule("B3/S23")
end

-- Below whatever is there already.
local box = g.getrect()
local top = #box > 0 and box[2] + box[4] + 10 or 0
local middle = #box > 0 and box[1] + box[3] // 2 or 0
pattern.put(middle - width // 2, top)
g.fit()
