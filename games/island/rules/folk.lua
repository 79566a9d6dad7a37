-- The engine's population: everybody's traits, needs, opinions, kin, home and job.
-- tables.lua gives it its def.

return reel.population("islanders")
