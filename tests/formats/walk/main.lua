-- The game of the kept takes. It prints whole numbers only, which no simulation version changes.
local STRIDE = 1
local walked = 0

function reel.load()
    print("difficulty " .. math.floor(reel.settings.number("difficulty", 1)))
end

function reel.tick()
    if reel.input.pressed("jump") then
        walked = walked + STRIDE
        print(("walked %d in tick %d"):format(walked, reel.ticks()))
    end
end
