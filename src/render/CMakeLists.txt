reel_module(render USES asset drawing input HEADERS render.h PACKAGES epoxy freetype2)

# The default fonts are compiled in, so that a shipped game needs none on the player's machine.
find_path(REEL_FONT_FOLDER DejaVuSansMono.ttf REQUIRED PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu TTF DOC "The folder of the DejaVu fonts")
reel_embed(reel_render font_sans ${REEL_FONT_FOLDER}/DejaVuSans.ttf)
reel_embed(reel_render font_bold ${REEL_FONT_FOLDER}/DejaVuSans-Bold.ttf)
reel_embed(reel_render font_mono ${REEL_FONT_FOLDER}/DejaVuSansMono.ttf)

# shaders/NAME.glsl becomes `NAME_glsl`, declared in "embedded/NAME_glsl.h".
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
foreach(shader ${shaders})
  get_filename_component(stem ${shader} NAME_WE)
  reel_embed(reel_render ${stem}_glsl ${shader})
endforeach()
