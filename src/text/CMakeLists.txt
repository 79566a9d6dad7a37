reel_module(text USES asset drawing PACKAGES freetype2 harfbuzz fribidi fontconfig)

# Debian's libunibreak has no file for pkg-config.
find_library(REEL_UNIBREAK unibreak REQUIRED)
target_link_libraries(reel_text PRIVATE ${REEL_UNIBREAK})

# The default fonts are compiled in, so that a shipped game needs none on the player's machine.
find_path(REEL_FONT_FOLDER DejaVuSansMono.ttf REQUIRED PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu TTF DOC "The folder of the DejaVu fonts")
reel_embed(reel_text font_sans ${REEL_FONT_FOLDER}/DejaVuSans.ttf)
reel_embed(reel_text font_bold ${REEL_FONT_FOLDER}/DejaVuSans-Bold.ttf)
reel_embed(reel_text font_mono ${REEL_FONT_FOLDER}/DejaVuSansMono.ttf)
reel_embed(reel_text font_pixel pixel_font.txt)
