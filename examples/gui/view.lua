-- The menu and the options. The view runs in every frame, and no take or rewind touches it.

local menu

local function show_menu(is_shown)
    menu.visible = is_shown
    menu:set("play_label", reel.view.flag("has_begun") and "Continue" or "Play")
    reel.view.pause_game(is_shown)
end

function reel.load()
    menu = reel.open_gui { file = "menu.gui" }
    show_menu(reel.view.is_live() and not reel.is_demo())
end

function reel.tick()
    if menu:sent("play") then
        reel.sound.play(menu:sent("play"), { bus = "interface" })
    end
    if menu:sent("reset") then
        reel.view.send("reset")
    end
    if menu:sent("resume") then
        show_menu(false)
    elseif menu:sent("default_keys") then
        reel.input.reset_bindings()
    elseif menu:sent("quit") then
        reel.quit()
    elseif not menu.visible and reel.input.pressed("pause") then
        show_menu(true)
    end
end
