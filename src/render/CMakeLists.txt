reel_module(render USES asset drawing effect terrain text input HEADERS render.h PACKAGES epoxy)

# shaders/NAME.glsl becomes `NAME_glsl`, declared in "embedded/NAME_glsl.h".
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
foreach(shader ${shaders})
  get_filename_component(stem ${shader} NAME_WE)
  reel_embed(reel_render ${stem}_glsl ${shader})
endforeach()
