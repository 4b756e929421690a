-- Tries small random soups under the present rule, and keeps the one whose population takes longest to settle.
local g = golly()

local SOUPS, SIDE, STRIDE, LONGEST = 200, 8, 120, 30000

-- Ash has periods that divide the stride, so a population that stays the same for three strides has settled.
local function lifespan()
    local population, steady = nil, 0
    while steady < 3 and not g.empty() and tonumber(g.getgen()) < LONGEST and tonumber(g.getpop()) < 5000 do
        g.run(STRIDE)
        steady = g.getpop() == population and steady + 1 or 0
        population = g.getpop()
    end
    return tonumber(g.getgen()) - steady * STRIDE
end

local best, longest = {}, -1
for number = 1, SOUPS do
    g.new("Trying soups")
    g.select({ 0, 0, SIDE, SIDE })
    g.randfill(50)
    local soup = g.getcells(g.getselrect())
    local generations = lifespan()
    if generations > longest then
        best, longest = soup, generations
        g.select({})
        g.fit()
        g.update()
    end
    g.show(("Soup %d of %d. The best lasts about %d generations."):format(number, SOUPS, longest))
end
g.new("Long-lived soup")
g.putcells(best)
g.fit()
