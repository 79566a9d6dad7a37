reel_module(effect USES base asset HEADERS effect_data.h)

# library/NAME.effect becomes `NAME_effect`.
file(GLOB effects CONFIGURE_DEPENDS library/*.effect)
foreach(effect ${effects})
  get_filename_component(stem ${effect} NAME_WE)
  reel_embed(reel_effect ${stem}_effect ${effect})
endforeach()
