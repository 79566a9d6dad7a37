reel_module(asset USES base HEADERS image.h model.h assets.h staged_material.h sound_data.h synth.h typeface.h
                    model_edit.h
            PACKAGES expat libcjson sndfile stb zlib libzstd)
