-- An options screen: the player chooses controls and settings, which survive a restart.
local input, settings = reel.input, reel.settings
local PANEL, INK, LIT = "#232b45", "#eef1fa", "#ffc857"
local LEFT, TOP, WIDTH, SPACING = 340, 130, 600, 64
local ROWS = {
    { label = "Left", action = "-move_x" },
    { label = "Right", action = "+move_x" },
    { label = "Jump", action = "jump" },
    { label = "Dash", action = "dash" },
    { label = "Full screen", setting = "fullscreen" },
    { label = "Hints", setting = "hints" },
    { label = "Reset the controls" },
}
local selected = 1

local function activate(row)
    if row.action then
        input.rebind(row.action)
    elseif row.setting then
        settings.set_flag(row.setting, not settings.flag(row.setting))
    else
        input.reset_bindings()
    end
end

function reel.tick()
    if input.pressed("menu_down") then
        selected = selected % #ROWS + 1
    elseif input.pressed("menu_up") then
        selected = (selected - 2) % #ROWS + 1
    elseif input.pressed("confirm") then
        activate(ROWS[selected])
    elseif input.pressed("mouse:left") then
        local pointer = input.pointer()
        local index = math.floor((pointer.y - TOP) / SPACING) + 1
        if ROWS[index] and pointer.x > LEFT and pointer.x < LEFT + WIDTH then
            selected = index
            activate(ROWS[index])
        end
    end
end

local function value_of(row, is_selected)
    if row.action then
        return is_selected and input.is_rebinding() and "Press a control"
            or "{" .. row.action .. "}"
    end
    return row.setting and (settings.flag(row.setting) and "On" or "Off") or ""
end

function reel.draw()
    reel.draw_fill { color = "#171d31", gradient = "#0e1220" }
    reel.draw_text("Options", { LEFT, 52 }, { color = INK, size = 48, font = "bold" })
    for index, row in ipairs(ROWS) do
        local y, is_selected = TOP + (index - 1) * SPACING, index == selected
        local box = { color = is_selected and LIT or PANEL, radius = 12 }
        local style = { color = is_selected and PANEL or INK, size = 26, valign = "middle" }
        reel.draw_rect({ LEFT, y }, { WIDTH, 54 }, box)
        reel.draw_text(row.label, { LEFT + 24, y + 27 }, style)
        style.align, style.font = "right", "bold"
        reel.draw_text(value_of(row, is_selected), { LEFT + WIDTH - 24, y + 27 }, style)
    end
    if settings.flag("hints") then
        local hint = "{menu_up} and {menu_down} select     {confirm} changes     Escape cancels"
        reel.draw_text(hint, { 640, 620 }, { color = "#8a95ba", size = 22, align = "center" })
    end
end

function reel.demo()
    if reel.ticks() % 50 == 0 then
        input.tap("menu_down")
    end
end
