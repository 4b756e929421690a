-- Times a million calls of setcell, and the count that has to paint them.
local g = golly()

local start = g.millisecs()
for y = 0, 999 do
    for x = 0, 999 do g.setcell(x, y, (x + y) % 3 > 0 and 1 or 0) end
end
local population = g.getpop(",")
print(("1,000,000 calls of setcell, for %s cells: %.0f ms"):format(population, g.millisecs() - start))
