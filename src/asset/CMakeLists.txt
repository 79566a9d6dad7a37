reel_module(asset USES base HEADERS image.h model.h assets.h PACKAGES libcjson stb)
