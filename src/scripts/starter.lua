local g = golly()

-- A ring of cells around the middle of the view.
local x, y = g.getpos()
for angle = 0, 359 do
    local right = math.floor(12 * math.cos(math.rad(angle)) + 0.5)
    local down = math.floor(12 * math.sin(math.rad(angle)) + 0.5)
    g.setcell(x + right, y + down, 1)
end
print("Population: " .. g.getpop())
