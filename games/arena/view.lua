-- The menu. It belongs to one machine, and changes the game only by what it sends.

local menu = reel.open_gui { file = "gui/menu.gui", hidden = true }

local function show_menu(is_shown)
    menu.visible = is_shown
    reel.view.pause_game(is_shown and not reel.view.flag("online"))
end

function reel.tick()
    if menu:sent("play") then
        reel.sound.play("synth:click", { bus = "interface" })
    end
    if menu:sent("quit") then
        reel.quit()
    elseif menu:sent("default_keys") then
        reel.input.reset_bindings()
    elseif menu:sent("resume") or menu:sent("new_match") then
        reel.view.send(menu:sent("resume") and "resume" or "new_match")
        show_menu(false)
    elseif reel.input.pressed("pause") and not menu.visible then
        show_menu(true)
    end
end
