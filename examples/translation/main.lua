-- Text in three languages, and in the pseudo-language that shows what is not translated. Space
-- switches while it runs, and E adds a coin.

local LANGUAGES = { "en", "de", "ru", "pseudo" }

local language, coins = 1, 1

function reel.load()
    reel.settings.set_text("language", LANGUAGES[language])
end

function reel.tick()
    if reel.input.pressed("jump") then
        language = language % #LANGUAGES + 1
        reel.settings.set_text("language", LANGUAGES[language])
    elseif reel.input.pressed("use") then
        coins = coins + 1
    end
end

local function write(text, y, size, color)
    reel.draw_text(text, { 0, y }, { anchor = "center", size = size, color = color })
end

function reel.draw()
    reel.draw_rect({ 0, 0 }, { 1280, 720 }, { color = "#1f2a3c" })
    write(reel.tr("The village shop"), -220, 72, "#f2c14e")
    write(reel.trn("You have {n} coin.", "You have {n} coins.", coins), -90, 44)
    local sale = { seller = reel.tr("The smith"), item = reel.trc("for sale", "a lantern") }
    -- translators: the seller is a person, and the item is a thing.
    write(reel.tr("{seller} has sold {item}.", sale), -20, 44)
    write(reel.trc("shop sign", "Open"), 90, 56, "#8fd694")
    write(reel.tr("{jump} changes the language, and {use} adds a coin."), 250, 28, "#9fb0c8")
    reel.draw_text("Reel", { 24, 20 }, { color = "#9fb0c8" }) -- no-translate
end

function reel.demo()
    if reel.ticks() % 50 == 0 then
        reel.input.tap("jump")
    elseif reel.ticks() % 50 == 25 then
        reel.input.tap("use")
    end
end
